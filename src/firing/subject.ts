import { eventOf, type Item } from '../inventory/item';
import type { Subject } from './explain';
import { matcherOf } from './hook';

const USUAL_TOOL = 'Bash';

/** What "What fires?" is about for an item: its skill or agent, or else a call that the hook is meant for. */
export function subjectOf({ file, hook }: Item): Subject | undefined {
  if (file.kind !== 'settings') return { kind: 'definition', file };
  const facts = file.host.hookFacts;
  if (!hook || !facts.events.get(eventOf({ file, hook }))?.aboutCall) return undefined;
  const matcher = matcherOf({ file, hook });
  const read = facts.readMatcher(matcher);
  const tool =
    read.kind === 'names'
      ? read.names[0]
      : [USUAL_TOOL, ...facts.tools.keys()].find((name) => facts.matches(matcher, name));
  return tool ? { kind: 'tool', tool } : undefined;
}
