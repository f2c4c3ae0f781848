// What has happened to tasks behind the commands' back, and which task each session is at.
import { isDeepStrictEqual } from 'node:util';
import { currentTasks, type CurrentTasks } from '../../sessions/current-task';
import type { Board } from './board';
import { USER, type Claims } from './claims';
import type { Task } from './task';

/** Only a command sets `started`. A task that has it and no claim was started in another clone. */
export function startedByHand(board: Board, claims: Claims): Task[] {
  return board.work('in_progress').filter((task) => {
    const claim = claims.of(task);
    return claim ? claim.status !== 'in_progress' : task.started === undefined;
  });
}

/** The claimed tasks whose status is no longer that of their claim. */
export function movedTasks(board: Board, claims: Claims): Task[] {
  return claims.all.flatMap(({ id, status }) => {
    const task = board.find(id);
    return task && task.status !== status && claims.of(task) ? task : [];
  });
}

export function currentOf(board: Board, claims: Claims): CurrentTasks {
  return Object.fromEntries(
    claims.active(board).map((task) => {
      const owner = claims.holderOf(task)?.owner;
      return [!owner || owner === USER ? '' : owner, { id: task.id, title: task.title }];
    }),
  );
}

/** Whether a task has begun, ended or lost its owner with no command to notice it, as by a hand edit or a checkout. */
export function isOutOfDate(board: Board, claims: Claims): boolean {
  return (
    movedTasks(board, claims).length + startedByHand(board, claims).length > 0 ||
    !isDeepStrictEqual(currentTasks(claims.project), currentOf(board, claims))
  );
}
