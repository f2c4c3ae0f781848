import { nextTask } from '../../tasks/next';
import { named } from '../../tasks/session/wording';
import type { Action } from '../action';

export const suggestNext: Action = ({ board, claims }) => {
  const next = nextTask(board, claims);
  return {
    status: 'success',
    message: next
      ? `The best task that is not blocked is ${named(next)}.`
      : 'No other task is free to start.',
  };
};
