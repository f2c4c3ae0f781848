import { toolIn } from '../../hosts';
import { eventOf, type Item } from '../inventory/item';
import type { Subject } from './explain';
import { matcherOf } from './hook';

/** What "What fires?" is about for an item: its skill or agent, or else a call that the hook is meant for. */
export function subjectOf({ file, hook }: Item): Subject | undefined {
  if (!file.host.simulator) return undefined;
  if (file.kind !== 'settings') return { kind: 'definition', file };
  const facts = file.host.hookFacts;
  if (!hook || !facts.events.get(eventOf({ file, hook }))?.aboutCall) return undefined;
  const matcher = matcherOf({ file, hook });
  const event = eventOf({ file, hook });
  const read = facts.readMatcher(matcher, event);
  const named = read.kind === 'names' ? read.names.slice(0, 1) : [];
  const known = [...Object.values(facts.toolFor), ...facts.tools.keys()];
  const tool =
    named.find((name) => facts.tools.has(name)) ??
    known.find((name) => facts.matches(matcher, name, event)) ??
    named.map((name) => toolIn(file.host, name) ?? name)[0];
  return tool ? { kind: 'tool', tool, host: file.host } : undefined;
}
