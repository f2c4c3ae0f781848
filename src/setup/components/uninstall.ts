import { join } from 'node:path';
import { HOSTS } from '../../hosts';
import { isHostId } from '../../hosts/registry';
import { Refusal } from '../../platform/errors';
import { STATE_FOLDER } from '../../platform/layout';
import { resolveSymlinks, projectRelative } from '../../platform/paths';
import { statePath } from '../../platform/state-folder';
import { tracingState } from '../trace-hooks';
import { COMPONENTS, componentsOf, type Component } from './catalogue';
import type { SetupContext } from './context';
import { Draft } from './draft';
import { unwireGitHook } from './git-hook/wire';
import { inspect } from './inspect';
import { emptyLock, readLock, type Lock } from './lock';
import type { Plan } from './plan';
import { stillNeeded } from './still-needed';
import { revokeTasks } from './task-permission';
import { switchSkillOn } from './toggle';
import { editedEntries } from './wire';

/** Takes out Tackle's entries and the files that are as it installed them. It works without a lock, too. */
export function planUninstall(context: SetupContext, onlyHosts?: readonly string[]): Plan {
  const lock = readLock(context) ?? lockOfAllHosts();
  const isKnown = (id: string): boolean => COMPONENTS.some((component) => component.id === id);
  if (!Object.keys(lock.components).every(isKnown) || !Object.keys(lock.hosts).every(isHostId)) {
    throw new Refusal(
      'This project has components from a later release of Tackle. Update Tackle to uninstall them.',
    );
  }
  const draft = new Draft(context, lock);
  if (onlyHosts && Object.keys(lock.hosts).some((id) => !onlyHosts.includes(id)))
    return planLeaving(draft, onlyHosts);
  const keepCopyOfSettings = COMPONENTS.some((component) =>
    draft.settings.some(
      (settings) => editedEntries(settings, component, lock.components[component.id]).length > 0,
    ),
  );
  revokeTasks(draft, draft.settings);
  uninstall(draft, COMPONENTS);
  unwireGitHook(draft);
  lock.packs = [];
  if (context.disk.isFolder(statePath(context.project))) draft.note(`The logs in ${STATE_FOLDER} are kept.`);
  if (tracingState(context) !== 'off')
    draft.note('Trace Hooks stays on, and needs nothing of Tackle. `tackle hooks trace off` stops it.');
  return draft.toPlan("Tackle's entries taken out", { keepCopyOfSettings });
}

/** The scripts stay, for the other hosts. */
function planLeaving(draft: Draft, hosts: readonly string[]): Plan {
  const { lock } = draft;
  const without = <T>(byName: Record<string, T>, names: readonly string[]): Record<string, T> =>
    Object.fromEntries(Object.entries(byName).filter(([name]) => !names.includes(name)));
  const before = componentsOf(lock);
  lock.hosts = without(lock.hosts, hosts);
  const unused = before.filter((component) => !componentsOf(lock).includes(component));
  const leaving = draft.settings.filter(({ host }) => hosts.includes(host.id));
  const keepCopyOfSettings = leaving.some((settings) =>
    before.some((each) => editedEntries(settings, each, lock.components[each.id]).length > 0),
  );
  revokeTasks(draft, leaving);
  for (const component of before) for (const settings of leaving) settings.unwire(component);
  // Through a link, a file of the host that leaves may be one of a host that stays.
  const placeOf = ({ path }: Component): string => resolveSymlinks(join(draft.context.project, path));
  const needed = componentsOf(lock).map(placeOf);
  uninstall(
    draft,
    unused.filter((each) => !needed.includes(placeOf(each))),
    componentsOf(lock),
  );
  lock.components = without(
    lock.components,
    unused.map(({ id }) => id),
  );
  return draft.toPlan("Tackle's entries taken out", { keepCopyOfSettings });
}

function lockOfAllHosts(): Lock {
  return {
    ...emptyLock(),
    hosts: Object.fromEntries(Object.keys(HOSTS).map((id) => [id, { containers: {} }])),
  };
}

function uninstall(draft: Draft, components: readonly Component[], staying: readonly Component[] = []): void {
  const { project } = draft.context;
  const going = components.filter((component) => release(draft, component));
  const needed = stillNeeded(draft.context, going, staying);
  for (const component of going) {
    const user = needed.get(component);
    if (user) draft.note(`${component.path} is kept, because ${projectRelative(project, user)} needs it.`);
    else draft.write(join(project, component.path), undefined, 'not edited');
  }
}

/** Takes a component out of the settings, and says whether it has a file that is only Tackle's. */
function release(draft: Draft, component: Component): boolean {
  const { file, isEdited, locked } = inspect(draft.context, draft.lock, component);
  for (const settings of draft.settings) settings.unwire(component);
  if (locked) switchSkillOn(draft, component, locked);
  if (!file) return false;
  const isStillRun = draft.entriesOf(component).length > 0;
  if (isEdited) draft.note(`${component.path} is kept, because you edited it.`);
  else if (isStillRun) draft.note(`${component.path} is kept, because a command of yours runs it.`);
  return !isEdited && !isStillRun;
}
