import { CONFIG_FILE } from '../../platform/layout';
import type { Board } from '../tasks/board';
import { nextTask } from '../tasks/next';
import { named } from '../tasks/session/wording';
import type { Task } from '../tasks/task';
import type { Settings } from './settings';

/** Where the work loop stands once `task` is done: it pauses after each task, story or epic, by the mode. */
export function loopAfter(
  task: Task,
  board: Board,
  { mode, config }: Settings,
): { goesOn: boolean; next?: string; text: string } {
  const ended = [task, ...board.ancestorsOf(task)].filter((each) => board.statusOf(each) === 'done');
  const stops = { supervised: [task.type], 'semi-auto': ['story', 'epic'], auto: ['epic'] }[mode];
  const stop = ended.find(({ type }) => stops.includes(type));
  const next = nextTask(board, task);
  if (!next) return { goesOn: false, text: 'The work loop ends: no task is free to start.' };
  // It would go on with no commit, test or gate.
  if (config.faults.length > 0)
    return { goesOn: false, next: next.id, text: `The work loop pauses until ${CONFIG_FILE} is fixed.` };
  const text = stop
    ? `The work loop pauses for the user after this ${mode === 'supervised' ? 'task' : stop.type} (${mode} mode). Next would be ${named(next)}.`
    : `The work loop goes on (${mode} mode) with ${named(next)}.`;
  return { goesOn: !stop, next: next.id, text };
}
