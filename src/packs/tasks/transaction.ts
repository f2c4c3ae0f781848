import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, Refusal } from '../../platform/errors';
import { withLock } from '../../platform/lock';
import { setCurrentTasks } from '../../sessions/current-task';
import type { Board } from './board';
import { claimTasks, moveClaim } from './claiming';
import { Claims, USER, type Actor } from './claims';
import { currentOf, movedTasks, startedByHand } from './current';
import { TaskDraft } from './draft';
import { settle } from './files/settle';
import { indexedTasks } from './indexed';
import { readTaskFile } from './read';
import type { Task } from './task';
import { endings, withoutImports, type Transition } from './transitions';

const TRIES = 5;
const MAX_BACK_OFF_MS = 200;

/** One command's work. It returns the task that it was about, if any. */
export type TaskChange = (draft: TaskDraft) => Task | undefined;

export interface Changed {
  readonly board: Board;
  readonly task?: Task;
  /** For the workflow, which acts on them once the lock is free. */
  readonly transitions: readonly Transition[];
}

/** Runs a change while no other process can, and brings the claims and parents of all tasks up to date with it. */
export function changeTasks(
  project: string,
  change: TaskChange,
  { actor = { owner: USER }, timeoutMs }: { actor?: Actor; timeoutMs?: number } = {},
): Promise<Changed> {
  return withLock({ project, name: 'tasks', timeoutMs }, async () => {
    for (let tries = 0; tries < TRIES; tries++) {
      const draft = new TaskDraft(project, indexedTasks(project, readTaskFile), actor);
      const before = draft.board;
      const endedByHand = movedTasks(before, draft.claims).filter(
        (task) =>
          draft.claims.of(task)?.status === 'in_progress' &&
          (task.status === 'blocked' || (task.status === 'done' && !task.completed)),
      );
      const changed = change(draft);
      const begun = syncClaims(draft);
      syncParents(draft);
      if (!save(project, draft)) {
        await sleep(Math.random() * MAX_BACK_OFF_MS);
        continue;
      }
      const { board } = draft;
      setCurrentTasks(project, currentOf(board, draft.claims));
      // Now, so that the next hook finds nothing to parse.
      indexedTasks(project, readTaskFile);
      const started = begun.map((id): Transition => ({ kind: 'started', id }));
      const task = board.find(changed?.id) ?? changed;
      const transitions = [...endings(before, draft, endedByHand), ...started];
      return {
        board,
        task,
        transitions: withoutImports(transitions, task ? [task, ...board.ancestorsOf(task)] : []),
      };
    }
    throw new Refusal('A task keeps changing under this command, so nothing was written. Try again.');
  });
}

/**
 * False if it must be tried again. An editor takes no lock, and another worktree has its own: there, each writes its
 * claim and then looks for the other's, so that at least one of the two steps back.
 */
function save(project: string, draft: TaskDraft): boolean {
  const old = new Claims(project);
  let isSaved = false;
  try {
    draft.claims.save();
    const { task, rival } = draft.taken ?? {};
    const found = task && new Claims(project).holdersOf(task).find(({ place }) => place);
    return (isSaved = (!found || found.claim.sinceMs === rival?.claim.sinceMs) && draft.save());
  } finally {
    if (!isSaved) old.save();
  }
}

/** Returns the ids of the tasks that have begun. One that cannot take its files must not stop work on the others. */
function syncClaims(draft: TaskDraft): string[] {
  const { claims, ending, taken } = draft;
  const hasFailed = ({ id }: Task): boolean =>
    ending?.id === id && (ending.isReopened ?? ending.failure !== undefined);
  const byHand = startedByHand(draft.board, claims).filter((task) => !hasFailed(task));
  claimTasks(
    claims,
    byHand.map((task) => [task, task]),
  );
  for (const task of movedTasks(draft.board, claims)) {
    const claim = claims.of(task);
    if (!claim) continue;
    const hasEnded = claim.status === 'in_progress' || task.status === 'done';
    const settled = hasEnded ? settle(claims, task, claim) : { claim, files: task.files };
    claims.set(moveClaim(settled.claim, task, hasFailed(task)));
    attempt(() => draft.set(task, { files: settled.files }));
  }
  return [...byHand, ...(taken ? [taken.task] : [])].map(({ id }) => id);
}

/** A parent's file says only whether it is done. Any more would have branches clash over it. */
function syncParents(draft: TaskDraft): void {
  const { board } = draft;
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
