import { createContext, Script } from 'node:vm';
import { attempt, messageOf } from '../../../base/errors';
import type { Matcher } from '../../hook-facts';
import { formerNames } from './tools';

const TIME_LIMIT_MS = 100;
const RISKY_CHOICES = 3;
const MAX_PROBES = 20;
const PROBE_REPEATS = 40;

/** The tests that ran out of time, so that each costs that time only once. */
const timedOut = new Set<string>();
let timed: { script: Script; context: object } | undefined;

export function readMatcher(matcher: string): Matcher {
  if (matcher === '' || matcher === '*') return { kind: 'all' };
  if (/^[\w ,|-]+$/.test(matcher))
    return { kind: 'names', names: matcher.split(/[,|]/).flatMap((name) => name.trim() || []) };
  try {
    RegExp(matcher);
  } catch (error) {
    return { kind: 'invalid', reason: messageOf(error).replace(/^.*: /s, '').toLowerCase() };
  }
  return { kind: 'pattern', isSlow: () => testEach(matcher, probesFor(matcher)) === undefined };
}

export function matches(matcher: string, name: string): boolean {
  const names = [name, formerNames.get(name) ?? name];
  const read = readMatcher(matcher);
  if (read.kind === 'names') return names.some((each) => read.names.includes(each));
  return read.kind === 'pattern' ? (testEach(matcher, names)?.includes(true) ?? false) : read.kind === 'all';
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
  const results = attempt(() => script.runInContext(context, { timeout: TIME_LIMIT_MS }) as boolean[]);
  if (!results) timedOut.add(key);
  return results;
}

function isRisky(pattern: string): boolean {
  return /\)[*+{]/.test(pattern) || (pattern.match(/[*+?{(]/g) ?? []).length >= RISKY_CHOICES;
}
