import { redact } from '../../../platform/secrets/redact';
import { failureLine } from '../../tasks/changes';
import { NO_TASK, routine, skipped, type Action } from '../action';
import { keepOutput } from '../command';

export const logError: Action = async (context) => {
  const { task, event, change } = context;
  if (!task) return NO_TASK;
  if (event.failure === undefined) return skipped('Nothing has failed.');
  const line = failureLine(event.failure);
  // `task fail` has noted its cause already, in these very words.
  if (task.reason !== line)
    await change((draft) => {
      draft.append(draft.board.get(task.id), 'notes', [line]);
      return undefined;
    });
  const file = !line.endsWith(redact(event.failure).trim()) && keepOutput(context, event.failure);
  return routine(`Noted on the task. ${line}${file ? ` All of it is in ${file}.` : ''}`);
};
