// What the task hooks need to parse or write a task file. It is a bundle of its own, with the YAML parser.
import { readBoard } from '../../packs/tasks/read';
import type { TaskFiles } from '../../packs/tasks/session/store';
import { changeTasks } from '../../packs/tasks/transaction';
import { fireInBackground } from '../../packs/workflow/background';
import { eventsOf } from '../../packs/workflow/event';
import { hasWorkflow } from '../../packs/workflow/installed';
import { Disk } from '../../platform/disk';
import { isDryRun } from '../../platform/dry-run';
import { noteFailure } from './script';

export { readNotes, readPreferences } from '../../packs/tasks/project-texts';
export { readTaskFile } from '../../packs/tasks/read';

/** The agent is waiting, and the next hook can catch up. */
const TIMEOUT_MS = 1000;

/** A hook that cannot write still has its say. */
export const syncTasks: TaskFiles['syncTasks'] = (project) => sync(project).catch(noteFailure);

const sync: TaskFiles['syncTasks'] = async (project) => {
  const disk = new Disk();
  // A dry run of a hook changes no task.
  if (isDryRun()) return readBoard({ project, disk });
  const { board, transitions } = await changeTasks(project, () => undefined, {
    timeoutMs: TIMEOUT_MS,
  });
  // A task was started or ended by an edit of its file. What its hooks find comes with a later prompt.
  if (transitions.length > 0 && hasWorkflow({ project, disk }))
    await fireInBackground({ project, events: eventsOf(transitions) }, 0);
  return board;
};
