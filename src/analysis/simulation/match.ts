// Whether a hook's matcher and `if` let it run at one occurrence of an event.
import type { ProjectContext } from '../../hosts/host';
import type { EventOccurrence } from '../../hosts/simulator';
import type { HookItem } from '../inventory/item';
import { conditionOf, matcherOf } from './hook';

export interface Match {
  /** Why it does not run, in a sentence. */
  readonly miss?: string;
  /** What is left open, as clauses such as "if the call meets Bash(git *)". */
  readonly only: readonly string[];
}

export function match(
  item: HookItem,
  { event, subject, call }: EventOccurrence,
  context: ProjectContext,
): Match {
  const { hookFacts, simulator } = item.file.host;
  const matcher = matcherOf(item);
  const condition = conditionOf(item);
  if (subject !== undefined && !hookFacts.matches(matcher, subject, event))
    return { miss: `Its matcher "${matcher}" does not match ${subject}.`, only: [] };
  const isMet = condition === undefined || (call && simulator?.meets?.(condition, call, context));
  if (isMet === false) return { miss: `The call does not meet its "if", ${condition}.`, only: [] };
  const isOpen = subject === undefined && hookFacts.readMatcher(matcher, event).kind !== 'all';
  const compared = hookFacts.events.get(event)?.matcher?.subject ?? 'subject';
  return {
    only: [
      ...(isOpen ? [`if the ${compared} matches "${matcher}"`] : []),
      ...(isMet ? [] : [`if the call meets ${condition}`]),
    ],
  };
}
