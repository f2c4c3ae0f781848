// The host's regular expressions are Rust's, which never backtrack.
import type { Matcher } from '../hook-facts';
import { matchesAny, readPattern } from '../patterns';

const ALIASES = new Map([
  ['apply_patch', ['Edit', 'Write']],
  ['spawn_agent', ['Agent']],
]);

const UNSUPPORTED: readonly [RegExp, string][] = [
  [/\(\?<?[=!]/, 'look-around is not supported'],
  [/\\[1-9]/, 'backreferences are not supported'],
  [/\{(?!\s*\d+\s*(,\s*\d*\s*)?\})/, 'a { must open a count'],
];

/** Escapes and classes, in which those characters mean nothing special. */
const LITERAL = /\\[pPxub]\{[^}]*\}|\\[^1-9]|\[(?:\\.|[^\]\\])*\]/gs;

export function readMatcher(matcher: string): Matcher {
  if (matcher === '' || matcher === '*') return { kind: 'all' };
  if (/^[\w|]+$/.test(matcher)) return { kind: 'names', names: matcher.split('|').filter(Boolean) };
  const bare = matcher.replace(LITERAL, 'x');
  const reason = UNSUPPORTED.find(([pattern]) => pattern.test(bare))?.[1];
  if (reason) return { kind: 'invalid', reason };
  const read = readPattern(forJavaScript(matcher));
  return read.kind === 'pattern' ? { kind: 'pattern', isSlow: () => false } : read;
}

export function matches(matcher: string, name: string): boolean {
  const names = [name, ...(ALIASES.get(name) ?? [])];
  const read = readMatcher(matcher);
  if (read.kind === 'names') return names.some((each) => read.names.includes(each));
  if (read.kind !== 'pattern') return read.kind === 'all';
  if (!/\(\?[a-z]*i/.test(matcher)) return matchesAny(forJavaScript(matcher), names);
  const pattern = forJavaScript(matcher).replace(/\\.|[A-Z]/g, (each) =>
    each.length > 1 ? each : each.toLowerCase(),
  );
  return matchesAny(
    pattern,
    names.map((each) => each.toLowerCase()),
  );
}

/** Without inline flags, names of groups, and repetitions of a repetition. */
function forJavaScript(pattern: string): string {
  return pattern
    .replace(/\(\?[imsxuUR-]+\)/g, '')
    .replace(/\(\?([imsxuUR-]+:|P<\w+>)/g, '(?:')
    .replace(/(?<!\\)([*+?])[*+]+/g, '$1')
    .replace(/(?<!\\)\\([Az])/g, (_, end) => (end === 'A' ? '^' : '$'));
}
