import type { Occasion } from '../../firing';
import { events } from '../hook-facts/events';
import { matches, readMatcher } from '../hook-facts/matcher';
import { readCondition } from './condition';

const COMMON_TOOLS = ['Bash', 'Edit', 'Write', 'Read'];

/** A tool, agent, source or the like that the hook's matcher accepts. Nothing, where any will do and none is known. */
export function sampleSubject(occasion: Occasion): string | undefined {
  const { matcher, tool } = occasion;
  const known = knownSubjects(occasion);
  const candidates = [...known, ...spelledOut(matcher)];
  return tool ?? candidates.find((name) => matches(matcher, name)) ?? known[0];
}

function knownSubjects({ event, condition = '', agent, skills, agents }: Occasion): readonly string[] {
  const facts = events.get(event);
  const values = facts?.matcher?.values ?? [];
  if (event === 'UserPromptExpansion') return skills;
  if (event.startsWith('Subagent')) return agent === undefined ? agents : [agent];
  if (!facts?.aboutCall) return values;
  const { tool } = readCondition(condition);
  return [...(tool ? spelledOut(tool) : []), ...COMMON_TOOLS, ...values];
}

/** The names that a matcher lists, or that its alternatives suggest: `mcp__db__.*` gives `mcp__db__example`. */
function spelledOut(matcher: string): readonly string[] {
  const read = readMatcher(matcher);
  if (read.kind !== 'pattern') return read.kind === 'names' ? read.names : [];
  return matcher
    .replace(/\((?:\?:)?([^|()]*)[^()]*\)/g, '$1')
    .split('|')
    .map((choice) => choice.replace(/(\.|\\w|\[[^\]]*\])[*+]|\*/g, 'example').replace(/[\\^$?]/g, ''))
    .map((name) => (/^mcp__(?!.*__)/.test(name) ? `${name}__example` : name));
}
