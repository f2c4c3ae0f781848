import { join } from 'node:path';
import { Refusal } from '../base/errors';
import { destination, isInside } from '../base/paths';
import { findProgram } from '../base/programs';
import { DEFAULT_HOST, HOSTS } from '../hosts';
import type { Host } from '../hosts/host';
import { componentsOf, PACKS } from './catalogue';
import type { Context } from './context';
import { Draft } from './draft';
import { emptyLock, readLock } from './lock';
import type { Plan } from './plan';
import { updateAll } from './update';

export interface Choice {
  readonly hosts?: readonly string[];
  readonly packs?: readonly string[];
}

/** Adds the chosen packs and hosts to those that the project has. A first install takes all packs by default. */
export function planInstall(context: Context, choice: Choice = {}): Plan {
  if (isInside(destination(context.project), destination(context.environment.home))) {
    throw new Refusal(
      'This is, or holds, your home folder, whose settings apply to every project. Install Tackle in a project.',
    );
  }
  const installed = readLock(context);
  const lock = installed ?? emptyLock();
  lock.packs = [...new Set([...lock.packs, ...(choice.packs ?? installed?.packs ?? Object.keys(PACKS))])];
  for (const id of choice.hosts ?? (installed ? [] : usualHosts(context)))
    lock.hosts[id] ??= { file: undefined, containers: {} };
  const draft = new Draft(context, lock);
  const others = installed || choice.hosts ? [] : hostsFound(context).filter(({ id }) => !(id in lock.hosts));
  draft.notes.push(
    ...others.map(({ id, title }) => `To wire ${title} too, install again with --host ${id}.`),
  );
  return updateAll(draft, componentsOf(lock));
}

/** The hosts that the project has files for, or whose program is on PATH. */
export function hostsFound(context: Context): Host[] {
  const { environment, disk } = context;
  return Object.values(HOSTS).filter(
    (host) => isInProject(host, context) || findProgram(host.id, environment, disk),
  );
}

/** It goes by the project alone, so that each teammate's install gives the same files. */
function usualHosts(context: Context): string[] {
  const used = Object.values(HOSTS).filter((host) => isInProject(host, context));
  return (used.length > 0 ? used : [DEFAULT_HOST]).map(({ id }) => id);
}

function isInProject({ folder }: Host, { project, disk }: Context): boolean {
  return disk.isFolder(join(project, folder));
}
