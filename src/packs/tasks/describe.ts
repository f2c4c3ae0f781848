import type { Board } from './board';
import type { Task } from './task';

/** A few words on where a task stands: how far its children are, what it waits for, and what it belongs to. */
export function describeStatus(task: Task, board: Board): string[] {
  const children = board.childrenOf(task);
  const finished = children.filter((child) => board.statusOf(child) === 'done');
  const blockers = board.statusOf(task) === 'done' ? [] : board.openBlockersOf(task);
  const holder = board.statusOf(task) === 'blocked' && board.blockedAncestorOf(task);
  return [
    children.length > 0 && `${finished.length} of ${children.length} done`,
    blockers.length > 0 && `waits for ${blockers.map(({ id }) => id).join(', ')}`,
    task.status === 'blocked' && task.reason,
    holder && `its ${holder.type} is blocked`,
    board.parentsOf(task).map(({ id }) => `in ${id}`)[0],
  ].filter((words) => typeof words === 'string');
}
