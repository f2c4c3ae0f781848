import { oneLine } from '../../platform/text';
import { formatDuration, formatOutcome, subjectOf, type Session } from '../../sessions/activity/step';
import { isCall, type TurnItem } from '../../sessions/activity/turns';

let clock: Intl.DateTimeFormat | undefined;

export function headingOf({ session, host, place }: Session): string {
  return oneLine(`Session ${session} (${host}${place && `, ${place}`})`);
}

/** Start, outcome, duration, task, tool and subject. */
export function cellsOf(item: TurnItem): string[] {
  // Making a formatter takes milliseconds, which the other commands must not pay.
  clock ??= new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
  const [outcome, tool, subject] = isCall(item)
    ? [formatOutcome(item), item.agent === null ? item.tool : `${item.agent} › ${item.tool}`, subjectOf(item)]
    : [item.status ?? '', '--', item.title];
  const duration = typeof item.durationMs === 'number' ? formatDuration(item.durationMs) : '';
  return [clock.format(item.startMs), outcome, duration, item.task?.id ?? '', tool, subject];
}
