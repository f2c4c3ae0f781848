import { formatDuration, subjectOf, type Call } from '../../sessions/activity/step';

const TIME = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;

export const clock = new Intl.DateTimeFormat(undefined, TIME);
export const fineClock = new Intl.DateTimeFormat(undefined, { ...TIME, fractionalSecondDigits: 3 });
export const dayAndTime = new Intl.DateTimeFormat(undefined, {
  ...TIME,
  second: undefined,
  month: 'short',
  day: 'numeric',
});

export function counted(amount: number, noun: string): string {
  return `${amount.toLocaleString()} ${noun}${amount === 1 ? '' : 's'}`;
}

export function titleOf(call: Call): string {
  return `${call.tool} ${subjectOf(call)}`.trimEnd();
}

export function formatSpokenDuration(ms: number | null | undefined): string {
  return typeof ms === 'number' ? formatDuration(ms) : '';
}

/** The parts that there are, as one phrase. */
export function phrase(parts: readonly (string | false | null | undefined)[], separator = ', '): string {
  return parts.filter(Boolean).join(separator);
}
