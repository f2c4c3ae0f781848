// The slow parts of the task hooks, with the YAML parser.
import { Disk } from '../base/disk';
import { readBoard } from '../tasks/read';
import type { SlowParts } from '../tasks/session/store';
import { changeTasks } from '../tasks/transaction';

export { readNotes, readPreferences } from '../tasks/project-texts';
export { readTaskFile } from '../tasks/read';

/** The agent is waiting, and the next hook can catch up. */
const PATIENCE_MS = 1000;

export const syncTasks: SlowParts['syncTasks'] = async (project, tree) =>
  // A dry run of a hook changes no task.
  process.env.TACKLE_DRY_RUN
    ? readBoard({ project, disk: new Disk() })
    : (await changeTasks(project, () => undefined, { tree, patienceMs: PATIENCE_MS })).board;
