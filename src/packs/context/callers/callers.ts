import { fullName } from '../../../formats/code/outline';
import type { Change } from '../change';
import { byReason, type LeftOut } from '../files/left-out';
import { termFor } from '../search/terms';
import { symbolsOf } from '../store/entry';
import type { Index } from '../store/update';
import { changesSince, type SymbolChange } from './changed';
import { Links } from './links';
import { calledAs, callersOf, wordsFor, type Caller, type Target } from './matching';
import { isSearched, withUnindexed } from './unindexed';
import { usesOf, wordOf } from './uses';

const RISK: readonly SymbolChange['change'][] = ['removed', 'signature', 'body', 'added'];

export interface CalledSymbol extends Partial<Pick<SymbolChange, 'change' | 'before' | 'isExport'>> {
  readonly symbol: string;
  /** Null for a name that the project does not define. */
  readonly file: string | null;
  readonly line: number | null;
  readonly signature: string | null;
  /** Linked ones first, and tests after other code. */
  readonly callers: readonly Caller[];
}

export interface Callers {
  /** Those that have changed, if no names were given. */
  readonly files?: readonly string[];
  /** What they were compared with. */
  readonly base?: Change['base'];
  readonly symbols: readonly CalledSymbol[];
  /** The code that was not looked at. */
  readonly leftOut: readonly LeftOut[];
}

/** Each definition of these names, with where it is used. A name may have its class before it: `Cart.total`. */
export function callersOfNames(stored: Index, given: readonly string[]): Callers {
  const names = given.map((name) => name.replace(/\(\)$/, '').replace(/\.prototype\.|::|->|(?<=\w)#/g, '.'));
  const index = withUnindexed(stored, names.map(wordOf));
  const targets = names.flatMap((name): Target[] => {
    const term = termFor(wordOf(name));
    const found = index.entries
      .filter((entry) => term === undefined || entry.names.includes(` ${term}:`))
      .flatMap((entry) => {
        const own = symbolsOf(entry).filter((symbol) => name === symbol.name || name === fullName(symbol));
        // Overloads have the same callers.
        return [...new Map(own.reverse().map((symbol) => [fullName(symbol), symbol])).values()].map(
          (symbol) => ({ name, file: entry.path, symbol }),
        );
      });
    return found.length > 0 ? found : [{ name }];
  });
  // A constructor is called by its class's name.
  const others = targets.flatMap(calledAs).filter((word) => !names.map(wordOf).includes(word));
  return withCallers(others.length > 0 ? withUnindexed(stored, targets.flatMap(calledAs)) : index, targets);
}

/** The symbols and exports that a change touches, the riskiest kinds of change first. */
export function callersOfChange(index: Index, { base, files: all }: Change): Callers {
  const files = all.filter(isSearched);
  const targets = changesSince(index, base.commit, files)
    .sort((a, b) => RISK.indexOf(a.change) - RISK.indexOf(b.change))
    .map((change) => ({
      ...change,
      name: (change.isExport ? change.bindings[0] : change.symbol)?.name ?? '',
    }));
  return { base, files, ...withCallers(withUnindexed(index, targets.flatMap(calledAs)), targets) };
}

function withCallers(index: Index, targets: readonly Target[]): Callers {
  const links = new Links(
    index,
    targets.flatMap(({ file }) => file ?? []),
  );
  const uses = usesOf(index, new Set(targets.flatMap((target) => wordsFor(target, links))));
  const symbols = targets.map((target) => {
    const { name, file, symbol, bindings = [], change, before, isExport } = target;
    return {
      symbol: symbol && !isExport ? fullName(symbol) : name,
      file: file ?? null,
      line: (isExport ? bindings[0] : symbol)?.line ?? null,
      signature: symbol?.signature ?? null,
      change,
      isExport,
      before,
      callers: callersOf(target, uses, links),
    };
  });
  return { symbols, leftOut: byReason(index.leftOut) };
}
