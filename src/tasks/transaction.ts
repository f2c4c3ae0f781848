import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { TASKS_FOLDER } from '../base/layout';
import { prepareStatePath, statePath } from '../base/state-folder';
import { WorkingTree } from '../changes/working-tree';
import type { Board } from './board';
import { TaskDraft } from './draft';
import { indexedTasks } from './indexed';
import { readTaskFile } from './read';
import type { Task } from './task';
import { track, unrecordedFiles } from './tracking';

/** A lock this old was left by a writer that was killed. A writer waits for longer than that. */
const STALE_MS = 20_000;
const RETRIES = { retries: 600, minTimeout: 10, maxTimeout: 100, randomize: true };

/** One command's work. It returns the task that it was about, if any. */
export type Change = (draft: TaskDraft) => Task | undefined;

/** Runs a change while no other process can, and brings the files and parents of all tasks up to date with it. */
export async function changeTasks(
  project: string,
  change: Change,
  tree = new WorkingTree(project),
): Promise<{ board: Board; task?: Task }> {
  const lockfilePath = statePath(project, 'tasks.lock');
  prepareStatePath(project, lockfilePath);
  const release = await lock(join(project, TASKS_FOLDER), {
    lockfilePath,
    realpath: false,
    stale: STALE_MS,
    retries: RETRIES,
  });
  try {
    const draft = new TaskDraft(project, indexedTasks(project, readTaskFile));
    const id = change(draft)?.id;
    for (const [task, files] of unrecordedFiles(project, draft.board, tree))
      draft.set(task, { files: [...task.files, ...files] });
    settleParents(draft);
    draft.save();
    track(project, draft.board, tree);
    // Now, so that the next hook finds nothing to parse.
    indexedTasks(project, readTaskFile);
    return { board: draft.board, task: draft.board.find(id) };
  } finally {
    await release();
  }
}

function settleParents(draft: TaskDraft): void {
  const { board } = draft;
  for (const task of board.tasks) {
    const status = board.ownStatusOf(task);
    if (status !== task.status)
      draft.set(task, { status, completed: status === 'done' ? draft.now : undefined });
  }
}
