import type { Board } from './board';
import type { TaskDraft } from './draft';
import type { Task } from './task';

const MAX_BY_HAND = 10;

/** A step in a task's life. Each is found under the lock, by the one process that made or first saw it. */
export interface Transition {
  readonly kind: 'started' | 'done' | 'failed' | 'blocked' | 'story-done' | 'epic-done';
  readonly id: string;
  /** The notes of `done`, or the cause of `fail`. */
  readonly text?: string;
}

/** What has ended or been blocked since `before`: tasks, then stories, then epics. */
export function endings(before: Board, { board, ending }: TaskDraft, byHand: readonly Task[]): Transition[] {
  const found = board.tasks.flatMap((task): Transition | [] => {
    const { id } = task;
    const was = before.find(id);
    const told = ending?.id === id ? ending : undefined;
    if (!was) return [];
    if (told?.failure !== undefined) return { kind: 'failed', id, text: told.failure };
    // A hand edit was in the file already.
    const status = byHand.includes(was) ? 'in_progress' : was.status;
    if (task.status === 'done') {
      const isNew =
        status !== 'done' && (board.childrenOf(task).length === 0 || hasGrown(was, board.leavesOf(task)));
      const kind = task.type === 'story' || task.type === 'epic' ? (`${task.type}-done` as const) : 'done';
      return isNew ? { kind, id, text: told?.notes } : [];
    }
    const isBlocked =
      (task.status === 'blocked' && (status !== 'blocked' || task.reason !== was.reason)) ||
      (task !== was && board.openBlockersOf(task).some((blocker) => !was.blockedBy.includes(blocker.id)));
    return isBlocked ? { kind: 'blocked', id } : [];
  });
  const rank = ({ kind }: Transition): number => ['story-done', 'epic-done'].indexOf(kind);
  return found.sort((a, b) => rank(a) - rank(b));
}

/** Where many tasks besides the command's `own` have moved at once, they were imported or checked out, not worked on. */
export function withoutImports(
  transitions: readonly Transition[],
  own: readonly Task[],
): readonly Transition[] {
  const commanded = transitions.filter(({ id }) => own.some((task) => task.id === id));
  return transitions.length - commanded.length > MAX_BY_HAND ? commanded : transitions;
}

/** A task that is opened and finished again does not make its story end twice. One that is new to it does. */
function hasGrown({ closedWith }: Task, leaves: readonly Task[]): boolean {
  const known = new Set(closedWith);
  return leaves.some(({ id }) => !known.has(id));
}
