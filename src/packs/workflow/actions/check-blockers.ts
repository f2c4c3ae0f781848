import { named } from '../../tasks/session/wording';
import { NO_TASK, routine, type Action } from '../action';
import { listedTasks } from '../wording';

export const checkBlockers: Action = ({ task, board }) => {
  if (!task) return NO_TASK;
  const ancestors = board.ancestorsOf(task);
  const blockers = [...new Set([task, ...ancestors].flatMap((each) => board.openBlockersOf(each)))];
  const sentences = [
    ...(blockers.length > 0 ? [`It waits for tasks that are still open: ${listedTasks(blockers)}.`] : []),
    ...ancestors
      .filter(({ status }) => status === 'blocked')
      .map(
        (parent) =>
          `Its ${parent.type} ${named(parent)} is blocked${parent.reason ? ` (${parent.reason})` : ''}.`,
      ),
  ];
  return sentences.length > 0
    ? { status: 'warning', message: sentences.join(' ') }
    : routine('Nothing blocks it.');
};
