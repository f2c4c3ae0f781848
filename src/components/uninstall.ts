import { Refusal } from '../base/errors';
import { STATE_FOLDER } from '../base/layout';
import { statePath } from '../base/state-folder';
import { HOSTS, isHostId } from '../hosts';
import { COMPONENTS, type Component } from './catalogue';
import type { Context } from './context';
import { Draft } from './draft';
import { unwireGitHook } from './git-hook/wire';
import { inspect } from './inspect';
import { emptyLock, readLock, type Lock } from './lock';
import type { Plan } from './plan';
import { switchSkillOn } from './toggle';
import { editedEntries, unwire } from './wire';

/** Takes out Tackle's entries and the files that are as it installed them. It works without a lock, too. */
export function planUninstall(context: Context): Plan {
  const lock = readLock(context) ?? lockOfAllHosts();
  const isKnown = (id: string): boolean => COMPONENTS.some((component) => component.id === id);
  if (!Object.keys(lock.components).every(isKnown) || !Object.keys(lock.hosts).every(isHostId)) {
    throw new Refusal(
      'This project has components from a later release of Tackle. Update Tackle to uninstall them.',
    );
  }
  const draft = new Draft(context, lock);
  const keepCopyOfSettings = COMPONENTS.some((component) =>
    draft.settings.some(
      (settings) => editedEntries(settings, component, lock.components[component.id]).length > 0,
    ),
  );
  for (const component of COMPONENTS) uninstall(draft, component);
  unwireGitHook(draft);
  lock.packs = [];
  if (context.disk.isFolder(statePath(context.project)))
    draft.notes.push(`The logs in ${STATE_FOLDER} are kept.`);
  return draft.toPlan("Tackle's entries taken out", { keepCopyOfSettings });
}

function lockOfAllHosts(): Lock {
  return {
    ...emptyLock(),
    hosts: Object.fromEntries(Object.keys(HOSTS).map((id) => [id, { containers: {} }])),
  };
}

function uninstall(draft: Draft, component: Component): void {
  const { path, file, isEdited, locked } = inspect(draft.context, draft.lock, component);
  unwire(draft.entriesOf(component).filter(({ isOwn }) => isOwn));
  if (component.kind === 'skill' && locked)
    for (const settings of draft.settings) switchSkillOn(settings, component, locked);
  if (!file) return;
  const isStillRun = draft.entriesOf(component).length > 0;
  if (isEdited) draft.notes.push(`${component.path} is kept, because you edited it.`);
  else if (isStillRun) draft.notes.push(`${component.path} is kept, because a command of yours runs it.`);
  else draft.write(path, undefined, 'not edited');
}
