// A pattern must match the whole name. Only Claude Code's spelling of a tool event knows `*`, and its names for tools.
import type { Matcher } from '../hook-facts';
import { matchesAny, readPattern } from '../patterns';
import { events, isClaudeSpelling } from './events';
import { CLAUDE_NAMES, ownName } from './tool-names';

const takesClaudeNames = (event: string): boolean =>
  isClaudeSpelling(event) && events.get(event)?.aboutCall === true;

export function readMatcher(matcher: string, event: string): Matcher {
  if (matcher === '' || (takesClaudeNames(event) && /^\*\*?$/.test(matcher))) return { kind: 'all' };
  return /^[\w-]+(\|[\w-]+)*$/.test(matcher)
    ? { kind: 'names', names: matcher.split('|') }
    : readPattern(matcher);
}

export function matches(matcher: string, name: string, event: string): boolean {
  const read = readMatcher(matcher, event);
  const [own, seen] = takesClaudeNames(event)
    ? [ownName(name), CLAUDE_NAMES.get(name) ?? name]
    : [name, name];
  if (read.kind === 'names')
    return read.names.some((each) => each === own || each === seen || (each === 'Task' && seen === 'Agent'));
  return read.kind === 'pattern' ? matchesAny(`^(?:${matcher})$`, [seen]) : read.kind === 'all';
}
