import { HOSTS, isInProject, orDefaultHost } from '../../hosts';
import type { Host } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import { ignoreMatches } from '../../platform/git/ignore';
import { LOCK_FILE } from '../../platform/layout';
import { resolveSymlinks, isInside } from '../../platform/paths';
import { findProgram } from '../../platform/programs';
import { componentsOf, PACKS } from './catalogue';
import type { SetupContext } from './context';
import { Draft } from './draft';
import { isNested } from './entries';
import { obstacleToLocal } from './git-exclude';
import { lintOfferNote, lintToOffer, nameLint } from './lint-offer';
import { emptyLock, readLock, type Lock } from './lock';
import { nodeAdvice } from './node-advice';
import type { Plan } from './plan';
import { allowTasks, TASK_PERMISSION_NOTE } from './task-permission';
import { updateAll } from './update';

export const SCOPES = {
  shared: { title: 'Shared with the team', description: 'Writes files for you to commit' },
  local: { title: 'Only for me', description: 'Writes files that git ignores, in this checkout' },
} as const;

export interface InstallOptions {
  readonly hosts?: readonly string[];
  readonly packs?: readonly string[];
  /** Unset, an install stays what it is, and a first one is shared. */
  readonly local?: boolean;
  /** Whether git's hook is to run the project's linter. Unset, the plan offers that. */
  readonly lint?: boolean;
  /** Whether the agent may run the task commands unasked. Unset, the plan offers that. */
  readonly allowTasks?: boolean;
}

/** Adds the chosen packs and hosts to those that the project has. A first install takes all packs by default. */
export function planInstall(context: SetupContext, choice: InstallOptions = {}): Plan {
  if (isInside(resolveSymlinks(context.project), resolveSymlinks(context.environment.home))) {
    throw new Refusal(
      'This is, or holds, your home folder, whose settings apply to every project. Install Tackle in a project.',
    );
  }
  const installed = readLock(context);
  if (installed && choice.local && !installed.local)
    throw new Refusal(
      'Tackle is installed here for the whole team. To have it only for you, uninstall it first.',
    );
  const lock = installed ?? { ...emptyLock(), local: choice.local || undefined };
  const added = (choice.packs ?? (installed ? [] : Object.keys(PACKS))).filter(
    (pack) => !lock.packs.includes(pack),
  );
  lock.packs = [...new Set([...lock.packs, ...added])];
  const { hosts, notes } =
    choice.hosts || installed ? { hosts: choice.hosts ?? [], notes: [] } : usualHosts(context, lock);
  for (const host of Object.values(HOSTS)) {
    const obstacle = choice.hosts?.includes(host.id) && obstacleToFolder(context, host);
    if (obstacle) throw new Refusal(`${obstacle} Install Tackle for it there.`);
  }
  for (const id of hosts) lock.hosts[id] ??= { file: undefined, containers: {} };
  if (lock.packs.length === 0 || Object.keys(lock.hosts).length === 0)
    throw new Refusal('An install needs at least one pack and one host.');

  const draft = new Draft(context, lock);
  for (const note of notes) draft.note(note);
  if (!installed && !lock.local) draft.note(ignoredWiringNote(context, hosts));
  if (choice.lint) nameLint(draft);
  const lint = choice.lint === undefined && added.includes('workflow') && lintToOffer(context);
  if (lint) draft.note(lintOfferNote(lint));
  if (choice.allowTasks) allowTasks(draft);
  const takesRules = draft.settings.some(({ host }) => host.wiring.permissions);
  if (choice.allowTasks === undefined && added.includes('tasks') && takesRules)
    draft.note(TASK_PERMISSION_NOTE);
  return { ...updateAll(draft, componentsOf(lock)), summary: summaryOf(context, lock, added) };
}

function obstacleToFolder(context: SetupContext, { title, wiring }: Host): string | undefined {
  return wiring.needsRepositoryRoot && isNested(context)
    ? `${title} reads hooks only at the root of a repository, which this folder is not.`
    : undefined;
}

function ignoredWiringNote(context: SetupContext, hosts: readonly string[]): string | undefined {
  const names = Object.values(HOSTS).flatMap(({ id, wiring }) =>
    hosts.includes(id) ? wiring.settingsFiles[0] : [],
  );
  // What an earlier local install has left in info/exclude is about to go.
  const ignored = ignoreMatches(context, [LOCK_FILE, ...names]).find(
    ({ file, isNegated }) => !isNegated && !file.endsWith('info/exclude'),
  );
  return (
    ignored && `Git ignores ${ignored.name}, so each teammate will have to install Tackle for themselves.`
  );
}

function summaryOf(context: SetupContext, { local, hosts }: Lock, packs: readonly string[]): string[] {
  const { title, description } = SCOPES[local ? 'local' : 'shared'];
  const titles = Object.values(HOSTS).flatMap((host) => (host.id in hosts ? host.title : []));
  return [
    `${title}, for ${new Intl.ListFormat('en').format(titles)}. ${description}. ${nodeAdvice(context) ?? ''}`.trim(),
    ...Object.entries(PACKS).flatMap(([pack, line]) => (packs.includes(pack) ? `${pack}: ${line}.` : [])),
  ];
}

/** The hosts that would read what is wired in this folder. */
export function hostsPossible(context: SetupContext): Host[] {
  return Object.values(HOSTS).filter((host) => !obstacleToFolder(context, host));
}

/** Of those, the ones that the project has files for, or whose program is on PATH. */
export function hostsFound(context: SetupContext): Host[] {
  const { environment, disk } = context;
  return hostsPossible(context).filter(
    (host) => isInProject(host, context.project, disk) || findProgram(host.id, environment, disk),
  );
}

/** It goes by the project alone, so that each teammate's install gives the same files. */
function usualHosts(context: SetupContext, { local }: Lock): { hosts: string[]; notes: string[] } {
  const inProject = Object.values(HOSTS).filter((host) => isInProject(host, context.project, context.disk));
  const used = orDefaultHost(inProject);
  const obstacles = used.map((host) => {
    const [toFolder, toLocal] = [obstacleToFolder(context, host), local && obstacleToLocal(context, host)];
    return toFolder
      ? `${toFolder} This install leaves it out.`
      : toLocal && `${toLocal} A local install leaves it out.`;
  });
  const hosts = used.filter((_, index) => !obstacles[index]).map(({ id }) => id);
  const notes = obstacles.flatMap((obstacle) => obstacle || []);
  if (hosts.length === 0) throw new Refusal(notes.join(' '));
  const others = hostsFound(context).filter((host) => !used.includes(host));
  return {
    hosts,
    notes: [
      ...notes,
      ...others.map(({ id, title }) => `To wire ${title} too, install again with --host ${id}.`),
    ],
  };
}
