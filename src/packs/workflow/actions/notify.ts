import { named } from '../../tasks/session/wording';
import { formatStatus } from '../../tasks/task';
import type { Action } from '../action';
import { listedTasks } from '../wording';

/** The editor follows the history, and shows this action's message as a notification. */
export const notify: Action = ({ subject, board, event }) => {
  if (!subject) return { status: 'success', message: event.failure ?? `The ${event.hook} hook has fired.` };
  const blockers = board.openBlockersOf(subject);
  const status = event.hook === 'on-blocker' ? 'blocked' : formatStatus(board.statusOf(subject));
  const by = blockers.length > 0 && status === 'blocked' ? ` by ${listedTasks(blockers)}` : '';
  return {
    status: 'success',
    message: `${named(subject)} is ${status}${by}. ${subject.reason ?? ''}`.trim(),
  };
};
