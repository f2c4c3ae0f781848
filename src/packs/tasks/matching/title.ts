import type { Verb } from './roles';
import { actionsIn, termsOf, type WeightedTerm } from './terms';

export interface Title {
  /** The first is the title's verb. */
  readonly actions: readonly Verb[];
  readonly subject: readonly WeightedTerm[];
}

/** In "Add a delete button" the second action is part of the subject. "Bug" only repeats "fix". */
export function readTitle(folded: string): Title {
  const terms = termsOf(folded);
  const actions = actionsIn(terms);
  return { actions, subject: terms.filter(({ role }) => role !== actions[0] && role !== 'fix') };
}
