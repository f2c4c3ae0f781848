import type { Matcher } from '../../hook-facts';
import { matchesAny, readPattern } from '../../patterns';
import { namesOf } from './tools';

export function readMatcher(matcher: string): Matcher {
  if (matcher === '' || matcher === '*') return { kind: 'all' };
  if (/^[\w ,|-]+$/.test(matcher))
    return { kind: 'names', names: matcher.split(/[,|]/).flatMap((name) => name.trim() || []) };
  return readPattern(matcher);
}

export function matches(matcher: string, name: string): boolean {
  const names = namesOf(name);
  const read = readMatcher(matcher);
  if (read.kind === 'names') return names.some((each) => read.names.includes(each));
  return read.kind === 'pattern' ? matchesAny(matcher, names) : read.kind === 'all';
}
