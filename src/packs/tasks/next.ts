import type { Board } from './board';
import type { Actor, Claims } from './claims';
import { byUrgency, type Task } from './task';

/** The actor's own task in progress, else one that has no owner any more, else the next. */
export function currentOrNext(board: Board, claims: Claims, actor: Actor): Task | undefined {
  const free = claims.active(board).filter((task) => !claims.rivalOf(task, actor));
  return free.findLast((task) => claims.holderOf(task)) ?? free.at(-1) ?? nextTask(board, claims);
}

/** The most urgent task that is neither blocked nor claimed. Those in the story, and then the epic, of `after` come first. */
export function nextTask(board: Board, claims: Claims, after?: Task): Task | undefined {
  const free = freeTasks(board, claims);
  const siblings = (after ? board.ancestorsOf(after) : []).flatMap((parent) =>
    free.filter((task) => board.ancestorsOf(task).includes(parent)),
  );
  // A story that has no tasks yet is a plan, rather than work.
  return [...siblings, ...free].find(({ type }) => type !== 'story' && type !== 'epic') ?? free[0];
}

export function freeTasks(board: Board, claims: Claims): Task[] {
  return board
    .work('pending')
    .filter((task) => !claims.holderOf(task))
    .sort(byUrgency);
}
