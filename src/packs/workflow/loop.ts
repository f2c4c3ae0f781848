import type { ProjectContext } from '../../hosts/host';
import { Disk } from '../../platform/disk';
import { CONFIG_FILE } from '../../platform/layout';
import type { Board } from '../tasks/board';
import { Claims } from '../tasks/claims';
import { nextTask } from '../tasks/next';
import { named } from '../tasks/session/wording';
import type { Task } from '../tasks/task';
import { pausesIn, readHistory } from './history';
import type { Settings } from './settings';
import { titleOf } from './wording';

/** A task's failure that has not been mended yet, in words. */
export function standingPause(project: string, board: Board): string | undefined {
  const run = pausesIn(readHistory(project, new Disk()), board).find(({ task }) => task);
  const id = run?.on ?? run?.task?.id ?? '';
  return run && `Still PAUSED in ${titleOf(run)}, until ${id} is done or unblocked. ${run.message ?? ''}`;
}

/** Where the work loop stands once `task` is done: it pauses after each task, story or epic, by the mode. */
export function loopAfter(
  { project }: ProjectContext,
  task: Task,
  board: Board,
  { mode, config, isTrusted }: Settings,
): { goesOn: boolean; next?: string; text: string } {
  const claims = new Claims(project);
  // For this agent, a story is over once others have all that is left of it.
  const isOver = (each: Task): boolean =>
    board.leavesOf(each).every((leaf) => leaf.status === 'done' || claims.holderOf(leaf));
  const ended = [task, ...board.ancestorsOf(task)].filter(isOver);
  const stops = { supervised: [task.type], 'semi-auto': ['story', 'epic'], auto: ['epic'] }[mode];
  const stop = ended.find(({ type }) => stops.includes(type));
  const next = nextTask(board, claims, task);
  const paused = standingPause(project, board);
  if (paused) return { goesOn: false, next: next?.id, text: `The work loop pauses. ${paused}` };
  if (!next) return { goesOn: false, text: 'The work loop ends: no task is free to start.' };
  // It would go on with no commit, test or gate.
  if (config.faults.length > 0)
    return { goesOn: false, next: next.id, text: `The work loop pauses until ${CONFIG_FILE} is fixed.` };
  if (!isTrusted && mode !== 'supervised')
    return { goesOn: false, next: next.id, text: 'The work loop pauses until the user trusts this project.' };
  const text = stop
    ? `The work loop pauses for the user after this ${mode === 'supervised' ? 'task' : stop.type} (${mode} mode). Next would be ${named(next)}.`
    : `The work loop goes on (${mode} mode) with ${named(next)}.`;
  return { goesOn: !stop, next: next.id, text };
}
