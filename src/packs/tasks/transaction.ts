import { attempt, Refusal } from '../../platform/errors';
import { WorkingTree } from '../../platform/git/working-tree';
import type { Board } from './board';
import { TaskDraft } from './draft';
import { indexedTasks } from './indexed';
import { withLock } from '../../platform/lock';
import { saveBaselines } from './baseline';
import { readTaskFile } from './read';
import type { Task } from './task';
import { endedByHand, track, unrecordedFiles } from './tracking';
import { endings, withoutImports, type Transition } from './transitions';

const TRIES_AGAINST_EDITS = 3;

/** One command's work. It returns the task that it was about, if any. */
export type TaskChange = (draft: TaskDraft) => Task | undefined;

export interface Changed {
  readonly board: Board;
  readonly task?: Task;
  /** For the workflow, which acts on them once the lock is free. */
  readonly transitions: readonly Transition[];
}

/** Runs a change while no other process can, and brings the files and parents of all tasks up to date with it. */
export function changeTasks(
  project: string,
  change: TaskChange,
  { tree = new WorkingTree(project), timeoutMs }: { tree?: WorkingTree; timeoutMs?: number } = {},
): Promise<Changed> {
  return withLock({ project, name: 'tasks', timeoutMs }, () => {
    // An editor takes no lock, so a file may be saved under a draft.
    for (let tries = 0; tries < TRIES_AGAINST_EDITS; tries++) {
      const draft = new TaskDraft(project, indexedTasks(project, readTaskFile));
      const before = draft.board;
      const id = change(draft)?.id;
      syncFilesAndParents(project, draft, tree);
      if (!draft.save()) continue;
      const { board } = draft;
      const ended = endings(before, draft, endedByHand(project, before));
      const begun = track(project, board, tree, board.find(draft.taken));
      saveBaselines(project, begun, tree);
      // Now, so that the next hook finds nothing to parse.
      indexedTasks(project, readTaskFile);
      const started = begun.map(({ id }): Transition => ({ kind: 'started', id }));
      const task = board.find(id);
      return {
        board,
        task,
        transitions: withoutImports([...ended, ...started], task ? [task, ...board.ancestorsOf(task)] : []),
      };
    }
    throw new Refusal('A task keeps changing under this command, so nothing was written. Try again.');
  });
}

/** A task that cannot take these changes is passed over, as it must not stop work on the others. */
function syncFilesAndParents(project: string, draft: TaskDraft, tree: WorkingTree): void {
  for (const [task, files] of unrecordedFiles(project, draft.board, tree)) {
    attempt(() => draft.set(task, { files: [...task.files, ...files] }));
  }
  const { board } = draft;
  // A parent's file says only whether it is done. Any more would have branches clash over it.
  for (const task of board.tasks) {
    const isDone = board.statusOf(task) === 'done';
    if (isDone === (task.status === 'done')) continue;
    const closedWith = board.leavesOf(task).map(({ id }) => id);
    attempt(() =>
      draft.set(
        task,
        isDone
          ? { status: 'done', completed: draft.now, closedWith }
          : { status: 'pending', completed: undefined },
      ),
    );
  }
}
