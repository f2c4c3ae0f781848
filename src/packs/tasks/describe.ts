import { hostTitle } from '../../hosts/registry';
import type { Board } from './board';
import { ownerOf, USER, type Claims, type Holder } from './claims';
import { formatStatus, type Task } from './task';

const SHORT_ID = 8;

/** Such as `in progress by <host> 1f0c22ab, in the worktree fix-tax`. */
export function describeHolder({ owner, status, place }: Holder): string {
  const by = owner && status === 'in_progress' ? ` by ${ownerName(owner)}` : '';
  return `${formatStatus(status)}${by}${place ? `${by && ','} in the worktree ${place}` : ''}`;
}

/** Who has a task, in the fewest words. */
export function describeOwner(task: Task, claims: Claims, user?: string): string | undefined {
  const holder = claims.holderOf(task);
  if (!holder)
    return task.status === 'in_progress' && ownerOf(claims.of(task)) ? 'its session has ended' : undefined;
  const { owner, status, place } = holder;
  const who = owner && status === 'in_progress' ? ownerName(owner, user) : formatStatus(status);
  return place ? `${who} in ${place}` : who;
}

function ownerName(owner: string, user = 'the user'): string {
  if (owner === USER) return user;
  const [host = '', ...session] = owner.split('-');
  return `${hostTitle(host)} ${session.join('-').slice(0, SHORT_ID)}`.trim();
}

/** A few words on where a task stands: how far its children are, what it waits for, and what it belongs to. */
export function describeStatus(task: Task, board: Board, nameOf = ({ id }: Task): string => id): string[] {
  const children = board.childrenOf(task);
  const finished = children.filter((child) => board.statusOf(child) === 'done');
  const blockers = board.statusOf(task) === 'done' ? [] : board.openBlockersOf(task);
  const holder = board.statusOf(task) === 'blocked' && board.blockedAncestorOf(task);
  return [
    children.length > 0 && `${finished.length} of ${children.length} done`,
    blockers.length > 0 && `waits for ${blockers.map(nameOf).join(', ')}`,
    task.status === 'blocked' && task.reason,
    holder && `its ${holder.type} is blocked`,
    board.parentsOf(task).map((parent) => `in ${nameOf(parent)}`)[0],
  ].filter((words) => typeof words === 'string');
}
