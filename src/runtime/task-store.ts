// The slow parts of the task hooks, with the YAML parser.
import { join } from 'node:path';
import { Disk } from '../base/disk';
import { isDryRun } from '../base/dry-run';
import { readBoard } from '../tasks/read';
import type { SlowParts } from '../tasks/session/store';
import { changeTasks } from '../tasks/transaction';
import { fireInBackground } from '../workflow/background';
import { eventsOf } from '../workflow/event';
import { hasWorkflow } from '../workflow/installed';

export { readNotes, readPreferences } from '../tasks/project-texts';
export { readTaskFile } from '../tasks/read';

/** The agent is waiting, and the next hook can catch up. */
const PATIENCE_MS = 1000;

export const syncTasks: SlowParts['syncTasks'] = async (project, tree) => {
  const disk = new Disk();
  // A dry run of a hook changes no task.
  if (isDryRun()) return readBoard({ project, disk });
  const { board, transitions } = await changeTasks(project, () => undefined, {
    tree,
    patienceMs: PATIENCE_MS,
  });
  // A task was started or ended by an edit of its file. What its hooks find comes with a later prompt.
  if (transitions.length > 0 && hasWorkflow({ project, disk }))
    await fireInBackground(join(__dirname, 'cli.cjs'), { project, events: eventsOf(transitions) }, 0);
  return board;
};
