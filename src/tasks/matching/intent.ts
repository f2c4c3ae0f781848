import type { Action, Term } from './terms';

/** How many terms away from a mention its verb may stand. */
const REACH = 3;
/** People use these for one another, so none contradicts another. */
const BUILDING: readonly Action[] = ['add', 'fix', 'change'];
/** The tests or the docs of a thing are other work than the thing. */
const BY_PRODUCTS: readonly Action[] = ['test', 'document'];

export type Intent = 'same' | 'unstated' | 'other';

export function actionsIn(terms: readonly Term[]): Action[] {
  return terms.flatMap(({ role }) => (role === 'subject' ? [] : [role]));
}

/** How what the prompt wants done with the terms at `places` compares with a title's actions. */
export function intentAt(
  terms: readonly Term[],
  places: readonly number[],
  titled: readonly Action[],
): Intent {
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const clauses = places.map((place) => terms[place]?.clause);
  const isInClause = ({ clause }: Term): boolean => clauses.includes(clause);
  const upToLast = terms.slice(Math.max(0, first - REACH), last + 1);
  const following = terms.slice(last + 1, last + 1 + REACH);
  const leading = actionsIn(upToLast.filter(isInClause));
  const stated = leading.length > 0 ? leading : actionsIn(following.filter(isInClause));
  const nearby = actionsIn([...upToLast, ...following]);

  const contradicts = (action: Action): boolean =>
    !titled.includes(action) && (titled[0] === 'remove' || !BUILDING.includes(action));
  const isLeftOut = (action: Action): boolean => BY_PRODUCTS.includes(action) && !nearby.includes(action);
  if (stated.some(contradicts) || titled.some(isLeftOut)) return 'other';
  return (stated.length > 0 ? stated : nearby).some((action) => titled.includes(action))
    ? 'same'
    : 'unstated';
}
