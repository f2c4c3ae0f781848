import type { Board } from './board';
import { byUrgency, type Task } from './task';

/** The most urgent task that is not blocked. Those in the story, and then the epic, of `after` come first. */
export function nextTask(board: Board, after?: Task): Task | undefined {
  const free = board.work('pending').sort(byUrgency);
  const siblings = (after ? board.ancestorsOf(after) : []).flatMap((parent) =>
    free.filter((task) => board.ancestorsOf(task).includes(parent)),
  );
  // A story that has no tasks yet is a plan, rather than work.
  return [...siblings, ...free].find(({ type }) => type !== 'story' && type !== 'epic') ?? free[0];
}
