import { diff3Merge } from 'node-diff3';
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { lineEndOf } from '../../platform/text';
import type { Fields } from '../../platform/unknown';
import { stampOf, withStamp } from './stamp';

export interface Versions<T> {
  /** What Tackle installed. */
  readonly base: T;
  /** What the user has now. */
  readonly live: T;
  readonly shipped: T;
}

/** The user's edits and the shipped changes in one text, with the user's line ends. Nothing, if they conflict. */
export function mergeText({ base, live, shipped }: Versions<string>): string | undefined {
  // The stamp is Tackle's to set, so an edit on the line next to it is no conflict.
  const lines = (text: string): string[] => linesOf(text, stampOf(shipped));
  const regions = diff3Merge(lines(live), lines(base), lines(shipped));
  if (regions.some(({ conflict }) => conflict)) return undefined;
  return regions.flatMap(({ ok }) => ok ?? []).join(lineEndOf(live));
}

/** Takes each shipped field unless the user has changed that field. */
export function mergeFields({ base, live, shipped }: Versions<Fields>): Fields {
  const entries = Object.keys({ ...live, ...shipped }).map(
    (key) => [key, isDeepStrictEqual(live[key], base[key]) ? shipped[key] : live[key]] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** What an editor or git does on saving is no edit, so it leaves out line ends, blank space at the end, and the stamp. */
export function digestOf(text: string): string {
  const lines = linesOf(text.trimEnd(), '0.0.0');
  return createHash('sha256').update(lines.join('\n')).digest('hex').slice(0, 16);
}

/** Whether every line of `base` is still there, in order, whatever was added. */
export function hasAllOf(base: string, live: string): boolean {
  const wanted = linesOf(base.trimEnd());
  const found = linesOf(live, stampOf(base)).reduce((next, line) => next + Number(line === wanted[next]), 0);
  return found === wanted.length;
}

function linesOf(text: string, stamp?: string): string[] {
  return (stamp ? withStamp(text, stamp) : text).split(/\r?\n/);
}
