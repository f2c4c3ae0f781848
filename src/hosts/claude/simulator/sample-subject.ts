import { namesSuggestedBy } from '../../samples';
import type { SampleRequest } from '../../simulator';
import { events } from '../hook-facts/events';
import { matches, readMatcher } from '../hook-facts/matcher';
import { readCondition } from './condition';

const COMMON_TOOLS = ['Bash', 'Edit', 'Write', 'Read'];

/** A tool, agent, source or the like that the hook's matcher accepts. Nothing, where any will do and none is known. */
export function sampleSubject(sample: SampleRequest): string | undefined {
  const { matcher, tool } = sample;
  const known = knownSubjects(sample);
  const candidates = [...known, ...spelledOut(matcher)];
  return tool ?? candidates.find((name) => matches(matcher, name)) ?? known[0];
}

function knownSubjects({ event, condition = '', agent, skills, agents }: SampleRequest): readonly string[] {
  const facts = events.get(event);
  const values = facts?.matcher?.values ?? [];
  if (event === 'UserPromptExpansion') return skills;
  if (event.startsWith('Subagent')) return agent === undefined ? agents : [agent];
  if (!facts?.aboutCall) return values;
  const { tool } = readCondition(condition);
  return [...(tool ? spelledOut(tool) : []), ...COMMON_TOOLS, ...values];
}

function spelledOut(matcher: string): readonly string[] {
  return namesSuggestedBy(matcher, readMatcher(matcher));
}
