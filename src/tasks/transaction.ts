import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { attempt, Refusal } from '../base/errors';
import { TASKS_FOLDER } from '../base/layout';
import { prepareStatePath, statePath } from '../base/state-folder';
import { WorkingTree } from '../changes/working-tree';
import type { Board } from './board';
import { TaskDraft } from './draft';
import { indexedTasks } from './indexed';
import { readTaskFile } from './read';
import type { Task } from './task';
import { track, unrecordedFiles } from './tracking';

/** A lock this old was left by a writer that was killed. */
const STALE_MS = 20_000;
const RETRY_MS = 50;
const TRIES_AGAINST_EDITS = 3;

/** One command's work. It returns the task that it was about, if any. */
export type Change = (draft: TaskDraft) => Task | undefined;

/** Runs a change while no other process can, and brings the files and parents of all tasks up to date with it. */
export async function changeTasks(
  project: string,
  change: Change,
  { tree = new WorkingTree(project), patienceMs = 3 * STALE_MS } = {},
): Promise<{ board: Board; task?: Task }> {
  const lockfilePath = statePath(project, 'tasks.lock');
  prepareStatePath(project, lockfilePath);
  const retries = { retries: patienceMs / RETRY_MS, minTimeout: RETRY_MS, maxTimeout: RETRY_MS };
  const release = await lock(join(project, TASKS_FOLDER), {
    lockfilePath,
    realpath: false,
    stale: STALE_MS,
    retries,
  });
  try {
    // An editor takes no lock, so a file may be saved under a draft.
    for (let tries = 0; tries < TRIES_AGAINST_EDITS; tries++) {
      const draft = new TaskDraft(project, indexedTasks(project, readTaskFile));
      const id = change(draft)?.id;
      keepBooks(project, draft, tree);
      if (!draft.save()) continue;
      track(project, draft.board, tree, draft.board.find(draft.taken));
      // Now, so that the next hook finds nothing to parse.
      indexedTasks(project, readTaskFile);
      return { board: draft.board, task: draft.board.find(id) };
    }
    throw new Refusal('A task keeps changing under this command, so nothing was written. Try again.');
  } finally {
    await release();
  }
}

/** A task that cannot take these changes is passed over, as it must not stop work on the others. */
function keepBooks(project: string, draft: TaskDraft, tree: WorkingTree): void {
  for (const [task, files] of unrecordedFiles(project, draft.board, tree)) {
    attempt(() => draft.set(task, { files: [...task.files, ...files] }));
  }
  const { board } = draft;
  // A parent's file says only whether it is done. Any more would have branches clash over it.
  for (const task of board.tasks) {
    const isDone = board.statusOf(task) === 'done';
    if (isDone === (task.status === 'done')) continue;
    attempt(() =>
      draft.set(
        task,
        isDone ? { status: 'done', completed: draft.now } : { status: 'pending', completed: undefined },
      ),
    );
  }
}
