import * as vscode from 'vscode';
import { hostsFound, planInstall } from '../../components/install';
import { readLock } from '../../components/lock';
import { DEFAULT_HOST, HOSTS } from '../../hosts';
import type { Host } from '../../hosts/host';
import type { Project } from '../projects';
import { requireTrust, runOperation, type Operation } from '../run-plan';
import type { Services } from '../services';
import { isInstalled, projectFor, type Target } from './target';

/** `ask` is for a click that may have been meant only to select. */
export async function install(services: Services, target?: Target & { ask?: boolean }): Promise<void> {
  requireTrust();
  const project = await projectFor(services, target, (each) => !isInstalled(each));
  const operation = project && (await installing(project));
  if (!operation) return;
  const question = target?.ask ? `Install Tackle's components in ${project.name}?` : undefined;
  await runOperation(services, { ...operation, question });
}

export async function installing(project: Project): Promise<Operation | undefined> {
  const hosts = await chooseHosts(project);
  if (!hosts?.length) return undefined;
  const { context } = project;
  const titles = new Intl.ListFormat('en', { type: 'disjunction' }).format(hosts.map(({ title }) => title));
  return {
    context,
    plan: (current) => planInstall(current, { hosts: hosts.map(({ id }) => id) }),
    verb: 'Install',
    done: `Tackle is installed. Start ${titles} in this project, and its tool calls will arrive in the timeline.`,
    nextSteps: {
      'Open Timeline': () =>
        vscode.commands.executeCommand('tackle.openTimeline', { project: context.project }),
    },
  };
}

/** With no sign of a host besides Claude Code, there is nothing to ask. */
async function chooseHosts({ context }: Project): Promise<Host[] | undefined> {
  const [found, wired] = [hostsFound(context), readLock(context)?.hosts ?? {}];
  if (found.every((host) => host === DEFAULT_HOST)) return [DEFAULT_HOST];
  const items = Object.values(HOSTS).map((host) => ({
    host,
    label: host.title,
    description: host.id in wired ? 'installed' : found.includes(host) ? 'found here' : 'not found',
    picked: host.id in wired || found.includes(host),
  }));
  const options = {
    title: "Install Tackle's Components",
    placeHolder: 'For which hosts?',
    canPickMany: true,
  } as const;
  return (await vscode.window.showQuickPick(items, options))?.map(({ host }) => host);
}
