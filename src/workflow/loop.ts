import type { Board } from '../tasks/board';
import { nextTask } from '../tasks/next';
import { named } from '../tasks/session/wording';
import type { Task } from '../tasks/task';
import type { Mode } from './catalogue';

/** Where the work loop stands once `task` is done: it pauses after each task, story or epic, by the mode. */
export function loopAfter(
  task: Task,
  board: Board,
  mode: Mode,
): { goesOn: boolean; next?: string; text: string } {
  const ended = [task, ...board.ancestorsOf(task)].filter((each) => board.statusOf(each) === 'done');
  const stops = { supervised: [task.type], 'semi-auto': ['story', 'epic'], auto: ['epic'] }[mode];
  const stop = ended.find(({ type }) => stops.includes(type));
  const next = nextTask(board, task);
  if (!next) return { goesOn: false, text: 'The work loop ends: no task is free to start.' };
  const text = stop
    ? `The work loop pauses for the user after this ${mode === 'supervised' ? 'task' : stop.type} (${mode} mode). Next would be ${named(next)}.`
    : `The work loop goes on (${mode} mode) with ${named(next)}.`;
  return { goesOn: !stop, next: next.id, text };
}
