import * as vscode from 'vscode';
import { HOSTS } from '../../../hosts';
import { hostTitle } from '../../../hosts/registry';
import { isFailure } from '../../../packs/context/handoff/failure';
import {
  handoffOf,
  handoffs,
  requireCurrent,
  titleOf,
  type Handoff,
} from '../../../packs/context/handoff/read';
import { STATUSES } from '../../../packs/context/handoff/status';
import { Refusal } from '../../../platform/errors';
import { projectRelative } from '../../../platform/paths';
import { findProgram, withUsualPath } from '../../../platform/programs';
import { formatAge } from '../../../platform/text';
import type { SetupContext } from '../../../setup/components/context';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import { askChoice, withoutIcons } from './ask';
import { isInstalled, projectFor, type Target } from './target';

type HandoffTarget = Target & { readonly session?: string };

export async function showHandoff(services: Services, target?: HandoffTarget): Promise<void> {
  const context = (await projectFor(services, target, isInstalled))?.context;
  const handoff = context && (await handoffFor(context, 'Show Handoff', target));
  if (!handoff) return;
  if (handoff.outdated)
    await services.reports.show('Handoff', handoff.text, context.project, vscode.ViewColumn.Active);
  else await vscode.window.showTextDocument(vscode.Uri.file(handoff.path));
}

export async function continueIn(services: Services, target?: HandoffTarget): Promise<void> {
  requireTrust();
  const context = (await projectFor(services, target, isInstalled))?.context;
  const handoff = context && (await handoffFor(context, 'Continue in…', target));
  if (!handoff) return;
  const choices = Object.values(HOSTS).flatMap((host) => {
    const program = findProgram(host.id, withUsualPath(context.environment), context.disk);
    const isSource = host.id === handoff.host;
    return program
      ? { label: host.title, description: isSource ? 'wrote this handoff' : '', value: { host, program } }
      : [];
  });
  if (choices.length === 0)
    throw new Refusal(`None of ${new Intl.ListFormat('en-GB').format(Object.keys(HOSTS))} is on PATH.`);
  choices.sort((a, b) => a.description.length - b.description.length);
  const chosen = await askChoice('Continue in…', 'Which host should take over?', choices);
  if (!chosen) return;
  const { host, program } = chosen;
  // The session may have gone on while the question was open.
  const current = requireCurrent(handoffOf(context.project, handoff.key));
  // The host is the terminal's own program, so no shell reads the handoff.
  const shellArgs = host.program.argumentsFor(promptFor(context, current, program));
  vscode.window
    .createTerminal({
      name: host.title,
      cwd: context.project,
      shellPath: program,
      shellArgs,
      isTransient: true,
    })
    .show();
}

function promptFor({ project }: SetupContext, { path, text }: Handoff, program: string): string {
  const request = 'Go on with the work of another session. First check how far it got.';
  // Except for a batch file, whose arguments cmd.exe reads.
  return /\.(cmd|bat)$/i.test(program)
    ? `${request} Its handoff is ${projectRelative(project, path)}`
    : `${request}\n\n${text}`;
}

/** That of the session which a notification is about, or else the user's choice. */
async function handoffFor(
  { project }: SetupContext,
  title: string,
  target?: HandoffTarget,
): Promise<Handoff | undefined> {
  const read = (key: string): Handoff => requireCurrent(handoffOf(project, key, vscode.workspace));
  if (target?.session) return read(target.session);
  const all = [...handoffs(project, vscode.workspace)];
  if (all.length < 2) return requireCurrent(all[0]);
  const key = await askChoice(title, 'Which session?', all.map(choiceOf));
  // The session may have gone on while the list was open.
  return key === undefined ? undefined : read(key);
}

function choiceOf(handoff: Handoff): vscode.QuickPickItem & { value: string } {
  const { key, host, status, timeMs } = handoff;
  return {
    label: withoutIcons(titleOf(handoff)),
    iconPath: new vscode.ThemeIcon(isFailure(status) ? 'warning' : 'comment'),
    detail: [STATUSES[status].label, hostTitle(host), formatAge(timeMs)].join(' · '),
    value: key,
  };
}
