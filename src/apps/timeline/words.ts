import {
  formatDuration,
  formatHookOutcome,
  subjectOf,
  type Call,
  type HookRun,
} from '../../sessions/activity/step';
import type { Usage } from '../../sessions/steps/totals';

const TIME = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;

export const clock = new Intl.DateTimeFormat(undefined, TIME);
export const fineClock = new Intl.DateTimeFormat(undefined, { ...TIME, fractionalSecondDigits: 3 });
export const dayAndTime = new Intl.DateTimeFormat(undefined, {
  ...TIME,
  second: undefined,
  month: 'short',
  day: 'numeric',
});

const number = new Intl.NumberFormat();
export const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export function counted(amount: number, noun: string): string {
  return `${number.format(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

export function titleOf(call: Call): string {
  return `${call.tool} ${subjectOf(call)}`.trimEnd();
}

export function formatSpokenDuration(ms: number | null | undefined): string {
  return typeof ms === 'number' ? formatDuration(ms) : '';
}

export function waitOf({ waitingMs }: Call): string {
  return waitingMs ? `waited ${formatDuration(waitingMs)} for you` : '';
}

/** Such as `block · exit 2`. */
export function hookOutcome(run: HookRun): string {
  return phrase(
    [formatHookOutcome({ ...run, exitCode: null }), run.exitCode !== null && `exit ${run.exitCode}`],
    ' · ',
  );
}

/** All kinds together, such as `41.5K tokens`. Empty where the host gives none. */
export function tokensIn({ inputTokens, cachedTokens, cacheWriteTokens, outputTokens }: Usage): string {
  const sum = (inputTokens ?? 0) + (cachedTokens ?? 0) + (cacheWriteTokens ?? 0) + (outputTokens ?? 0);
  return sum > 0 ? `${compact.format(sum)} tokens` : '';
}

/** Writes out the characters that a browser would hide, or that would reorder the text around them. */
export function withVisibleEscapes(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code.padStart(4, '0')}` : `\\x${code.padStart(2, '0')}`;
  });
}

/** The parts that there are, as one phrase. */
export function phrase(parts: readonly (string | false | null | undefined)[], separator = ', '): string {
  return parts.filter(Boolean).join(separator);
}
