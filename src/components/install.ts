import { Refusal } from '../base/errors';
import { destination, isInside } from '../base/paths';
import { HOSTS } from '../hosts';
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

/** Adds the chosen packs and hosts to those that the project has. A first install takes all by default. */
export function planInstall(context: Context, choice: Choice = {}): Plan {
  if (isInside(destination(context.project), destination(context.environment.home))) {
    throw new Refusal(
      'This is, or holds, your home folder, whose settings apply to every project. Install Tackle in a project.',
    );
  }
  const installed = readLock(context);
  const lock = installed ?? emptyLock();
  lock.packs = [...new Set([...lock.packs, ...(choice.packs ?? installed?.packs ?? Object.keys(PACKS))])];
  for (const id of choice.hosts ?? (installed ? [] : [HOSTS.claude.id]))
    lock.hosts[id] ??= { containers: {} };
  return updateAll(new Draft(context, lock), componentsOf(lock.packs));
}
