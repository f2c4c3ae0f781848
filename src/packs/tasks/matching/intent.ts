import type { Verb } from './roles';
import { actionsIn, type WeightedTerm } from './terms';

/** How many terms away from a mention its verb may stand. */
const REACH = 3;
/** People use these for one another. */
const BUILDING: readonly Verb[] = ['add', 'fix', 'change'];
/** The tests or the docs of a thing are other work than the thing. */
const BY_PRODUCTS: readonly Verb[] = ['test', 'document'];

export type Intent = 'same' | 'unstated' | 'other';

/** How what the prompt wants done with the terms at `places` compares with a title's actions. */
export function intentAt(
  terms: readonly WeightedTerm[],
  places: readonly number[],
  titled: readonly Verb[],
): Intent {
  const [start, end] = [Math.max(0, Math.min(...places) - REACH), Math.max(...places) + 1];
  const mentioned = places.map((place) => terms[place]);
  const isInClause = (term: WeightedTerm): boolean =>
    !mentioned.includes(term) && mentioned.some((word) => word?.clause === term.clause);
  const leading = actionsIn(terms.slice(start, end).filter(isInClause));
  const trailing = actionsIn(terms.slice(end, end + REACH).filter(isInClause));
  const nearby = actionsIn(terms.slice(start, end + REACH));
  // What follows a request is often a detail of it: "add dark mode with tests".
  const stated = leading.length > 0 ? leading : trailing;

  const [verb] = titled;
  const keepsTheSubject = verb === 'remove' && ![...leading, ...trailing].includes(verb);
  const contradicts = (action: Verb): boolean => {
    if (BUILDING.includes(action)) return keepsTheSubject;
    return BY_PRODUCTS.includes(action) ? !titled.includes(action) : action !== verb;
  };
  const isLeftOut = (action: Verb): boolean => BY_PRODUCTS.includes(action) && !nearby.includes(action);
  if (stated.some(contradicts) || titled.some(isLeftOut)) return 'other';
  const asked = stated.length > 0 ? [...leading, ...trailing] : nearby;
  return verb && asked.includes(verb) ? 'same' : 'unstated';
}
