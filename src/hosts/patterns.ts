// Matchers that are regular expressions, tested within a time limit.
import { createContext, Script } from 'node:vm';
import { attempt, messageOf } from '../platform/errors';
import type { Matcher } from './hook-facts';

const TIME_LIMIT_MS = 100;
const RISKY_CHOICES = 3;
const MAX_PROBES = 20;
const PROBE_REPEATS = 40;

/** The tests that ran out of time, so that each costs that time only once. */
const timedOut = new Set<string>();
let timed: { script: Script; context: object } | undefined;

export function readPattern(pattern: string): Matcher {
  try {
    RegExp(pattern);
  } catch (error) {
    return { kind: 'invalid', reason: messageOf(error).replace(/^.*: /s, '').toLowerCase() };
  }
  return { kind: 'pattern', isSlow: () => testEach(pattern, probesFor(pattern)) === undefined };
}

/** For a valid pattern. One that takes too long to say matches nothing. */
export function matchesAny(pattern: string, names: readonly string[]): boolean {
  return testEach(pattern, names)?.includes(true) ?? false;
}

/** Long names that nearly match, which is what makes a pattern backtrack. */
function probesFor(pattern: string): string[] {
  const pieces = new Set(['a', 'A', '0', '_', ...(pattern.match(/\w+/g) ?? [])]);
  return [...pieces]
    .slice(0, MAX_PROBES)
    .flatMap((piece) => ['!', '#'].map((ending) => piece.slice(0, 10).repeat(PROBE_REPEATS) + ending));
}

/** Nothing, if time runs out. Only a script can be interrupted, so a risky pattern is run from one. */
function testEach(pattern: string, names: readonly string[]): boolean[] | undefined {
  const expression = new RegExp(pattern);
  const test = (): boolean[] => names.map((name) => expression.test(name));
  if (!isRisky(pattern)) return test();
  const key = JSON.stringify([pattern, names]);
  if (timedOut.has(key)) return undefined;
  const { script, context } = (timed ??= { script: new Script('test()'), context: createContext() });
  Object.assign(context, { test });
  const run = (): boolean[] | undefined =>
    attempt(() => script.runInContext(context, { timeout: TIME_LIMIT_MS }) as boolean[]);
  // A busy machine can use up the time once, with no fault of the pattern's.
  const results = run() ?? run();
  if (!results) timedOut.add(key);
  return results;
}

function isRisky(pattern: string): boolean {
  return /\)[*+{]/.test(pattern) || (pattern.match(/\(\?:|[*+?{(]/g) ?? []).length >= RISKY_CHOICES;
}

/** Not by a regular expression, which many stars would make backtrack. */
export function fitsWildcards(pattern: string, text: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let searched = first.length;
  for (const piece of pieces) {
    const index = text.indexOf(piece, searched);
    if (index < 0) return false;
    searched = index + piece.length;
  }
  return text.startsWith(first) && text.slice(searched).endsWith(last);
}
