import { failureLine } from '../../tasks/changes';
import { NO_TASK, routine, type Action } from '../action';

/** A task whose end has failed its checks is open again, and so are its story and epic. */
export const blockTask: Action = async ({ task, event, change }) => {
  if (!task) return NO_TASK;
  const reason = failureLine(event.failure ?? '');
  if (task.status === 'blocked' && task.reason === reason) return routine(`${task.id} is blocked.`);
  await change((draft) => {
    // As a failure, it does not set off on-blocker, which would point the agent to its next task.
    draft.ending = { id: task.id, failure: event.failure ?? '' };
    return draft.set(draft.board.get(task.id), { status: 'blocked', reason, completed: undefined });
  });
  return { status: 'success', message: `${task.id} is now blocked, with this failure as the reason.` };
};
