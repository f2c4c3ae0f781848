import { padToWidth, widthOf } from '../../platform/columns';
import { oneLine } from '../../platform/text';
import { formatDuration } from '../../sessions/activity/step';
import type { Run } from './history';
import { titleOf } from './wording';

/** A line for each run, in local time, and below it one for each action. */
export function formatHistory(runs: readonly Run[]): string {
  return runs.map((run) => runInLines(run).join('\n')).join('\n\n') || 'No workflow hook has run yet.';
}

export function runInLines(run: Run): string[] {
  const width = Math.max(...run.actions.map(({ name }) => widthOf(oneLine(name))));
  // Swedish happens to write dates as ISO 8601 does.
  const time = new Date(run.time).toLocaleString('sv');
  return [
    `${time}  ${oneLine(titleOf(run))}  ${run.status}  ${formatDuration(run.durationMs)}`,
    ...(run.message && run.status !== 'failed' ? [`  ${oneLine(run.message)}`] : []),
    ...run.actions.map(({ name, status, message = '' }) =>
      `  ${padToWidth(oneLine(name), width)}  ${status.padEnd(7)}  ${oneLine(message)}`.trimEnd(),
    ),
  ];
}
