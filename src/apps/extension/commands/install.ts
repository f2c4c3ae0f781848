import * as vscode from 'vscode';
import { needsHostNames } from '../../../hosts';
import { PACKS } from '../../../setup/components/catalogue';
import type { SetupContext } from '../../../setup/components/context';
import {
  hostsFound,
  hostsPossible,
  planInstall,
  SCOPES,
  type InstallOptions,
} from '../../../setup/components/install';
import { lintToOffer } from '../../../setup/components/lint-offer';
import { readLock, type Lock } from '../../../setup/components/lock';
import { previewOperation } from '../run-plan';
import type { Services } from '../services';
import { askChoice } from './ask';
import { isInstalled, projectFor, type Target } from './target';

const TITLE = 'Install Tackle';

interface Option extends vscode.QuickPickItem {
  readonly pack?: string;
  readonly host?: string;
  readonly lint?: true;
  readonly allowTasks?: true;
}

export async function install(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target, (each) => !isInstalled(each));
  if (project) await previewInstall(services, project.context);
}

/** Asks what to install and for whom. Nothing is written until the user clicks Install in the preview. */
export async function previewInstall(services: Services, context: SetupContext): Promise<void> {
  const choice = await choose(context, readLock(context));
  if (!choice) return;
  await previewOperation(services, {
    context,
    plan: (current) => planInstall(current, choice),
    verb: 'Install',
    done: 'Tackle is installed. Start your agent in this project.',
    nextSteps: {
      'Open Timeline': () =>
        vscode.commands.executeCommand('tackle.openTimeline', { project: context.project }),
    },
  });
}

async function choose(context: SetupContext, lock: Lock | undefined): Promise<InstallOptions | undefined> {
  const options = optionsFor(context, lock);
  const picked =
    options.length > 0
      ? await vscode.window.showQuickPick(options, {
          title: TITLE,
          placeHolder: lock ? 'What should be added?' : 'What should be installed?',
          canPickMany: true,
          ignoreFocusOut: true,
        })
      : [];
  if (!picked) return undefined;
  const choice = {
    packs: picked.flatMap(({ pack }) => pack ?? []),
    hosts: options.some(({ host }) => host) ? picked.flatMap(({ host }) => host ?? []) : undefined,
    lint: picked.some(({ lint }) => lint),
    allowTasks: picked.some(({ allowTasks }) => allowTasks),
  };
  if (lock) return choice;
  const local = await askChoice(TITLE, 'Who is it for?', [
    { label: SCOPES.shared.title, detail: SCOPES.shared.description, value: false },
    { label: SCOPES.local.title, detail: SCOPES.local.description, value: true },
  ]);
  return local === undefined ? undefined : { ...choice, local };
}

/** What the project does not have yet. */
function optionsFor(context: SetupContext, lock: Lock | undefined): Option[] {
  const found = hostsFound(context);
  // With no sign of a host besides the default one, there is nothing to ask about hosts.
  const hosts = needsHostNames(found.map(({ id }) => id)) ? hostsPossible(context) : [];
  const lint = lintToOffer(context);
  const sections: Record<string, Option[]> = {
    Packs: Object.entries(PACKS)
      .filter(([pack]) => !lock?.packs.includes(pack))
      .map(([pack, detail]) => ({ pack, label: pack, detail, picked: !lock })),
    Hosts: hosts
      .filter(({ id }) => !lock?.hosts[id])
      .map((host) => ({
        host: host.id,
        label: host.title,
        description: found.includes(host) ? 'found here' : 'not found',
        picked: !lock && found.includes(host),
      })),
    Permissions: lock?.packs.includes('tasks')
      ? []
      : [
          {
            allowTasks: true,
            label: 'Allow the task commands',
            detail: 'The agent may run those, and no others, without asking',
          },
        ],
    Git: lint
      ? [{ lint: true, label: 'Lint before each commit', detail: `Runs \`${lint}\`, with the workflow pack` }]
      : [],
  };
  return Object.entries(sections).flatMap(([label, items]) =>
    items.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items] : [],
  );
}
