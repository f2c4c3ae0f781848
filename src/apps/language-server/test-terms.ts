// The keys and values that can stand in a file of hook tests.
import { CASE_KEYS, KNOWN_EVENTS } from '../../analysis/hook-tests/cases';
import { OUTCOME_MEANINGS } from '../../analysis/simulation/verdict';
import { HOSTS } from '../../hosts';
import type { Terms } from './config-terms';

const ALL_HOSTS = Object.values(HOSTS);

const VALUES = new Map<string, Terms>([
  ['call', Object.fromEntries(ALL_HOSTS.toReversed().flatMap(({ hookFacts }) => [...hookFacts.tools]))],
  ['event', Object.fromEntries(Array.from(KNOWN_EVENTS, ([name, { description }]) => [name, description]))],
  ['expect', OUTCOME_MEANINGS],
  ['hosts', Object.fromEntries(ALL_HOSTS.map(({ id, title }) => [id, title]))],
]);

/** As `configCursor` reads it, the dash that starts a case is as good as indentation. */
export function withoutCaseDashes(text: string): string {
  const indent = /^ *(?=-(\s|$))/m.exec(text)?.[0] ?? '';
  return text.replace(new RegExp(`^${indent}-(?= )`, 'gm'), `${indent} `);
}

/** `path` is the keys that lead to the caret. */
export function testTerms([key, inner]: readonly string[], isKey: boolean): Terms {
  if (key === undefined) return isKey ? CASE_KEYS : {};
  return (isKey || inner !== undefined ? undefined : VALUES.get(key)) ?? {};
}
