// What a firing says to the agent or user.
import { oneLine } from '../../platform/text';
import { firstOf, named } from '../tasks/session/wording';
import type { Task } from '../tasks/task';
import type { ActionResult } from './action';
import type { Run } from './history';

const MAX_LISTED = 10;

export type FullRun = Omit<Run, 'actions'> & { readonly actions: ActionResult[] };

export function listedTasks(tasks: readonly Task[]): string {
  return firstOf(tasks, MAX_LISTED, named).join(', ');
}

export function titleOf({ hook, task }: Pick<Run, 'hook' | 'task'>): string {
  return task ? `${hook} of ${named(task)}` : hook;
}

/** Empty, if no action has found anything. */
export function formatFindings(run: FullRun): string {
  const lines = run.actions
    .filter(({ message, isRoutine }) => message && !isRoutine)
    .map(({ name, status, message = '', detail }) => {
      const line = `- ${name}${status === 'success' ? '' : ` (${status})`}: ${oneLine(message)}`;
      return detail ? `${line}\n${detail.replace(/^/gm, '    ')}` : line;
    });
  const why = run.status === 'failed' || !run.message ? [] : [`- ${run.message}`];
  return why.length + lines.length > 0 ? [`Workflow, ${titleOf(run)}:`, ...why, ...lines].join('\n') : '';
}

export function formatPause(run: Run): string {
  const fate = run.hook === 'pre-commit' ? 'The commit was stopped. ' : '';
  return (
    `PAUSED in ${titleOf(run)}. ${run.message ?? ''}\n` +
    `${fate}Stop now, tell the user what failed, and ask how to go on. Do not retry, work around it or start another task until they answer.`
  );
}
