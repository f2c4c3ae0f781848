import { posix } from 'node:path';
import { fullName } from '../../../formats/code/outline';
import type { Change } from '../change';
import { familyOf, isTest } from '../files/kinds';
import { byReason, type LeftOut } from '../files/left-out';
import { termFor } from '../search/terms';
import { symbolsOf } from '../store/entry';
import type { Index } from '../store/update';
import { changesSince, type SymbolChange } from './changed';
import { Links } from './links';
import { isSearched, withUnindexed } from './unindexed';
import { usesOf, wordOf, type Use } from './uses';

const RISK: readonly SymbolChange['change'][] = ['removed', 'signature', 'body', 'added'];
const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize)$/;

export interface Caller extends Pick<Use, 'file' | 'line' | 'symbol' | 'text'> {
  /** Whether its file is the symbol's own, imports that, or shares its package. Otherwise only the name matches. */
  readonly linked: boolean;
}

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

type Target = Partial<SymbolChange> & { readonly name: string };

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
  const wordsOf = ({ file = '', ...target }: Target): string[] => {
    const [first] = target.bindings ?? [];
    return first?.kind === 'all'
      ? links.exportsOf(file, first.local).map(wordOf)
      : calledAs({ ...target, file });
  };
  const uses = usesOf(index, new Set(targets.flatMap(wordsOf)));
  const symbols = targets.map((target) => {
    const { name, file, symbol, bindings = [], change, before, isExport } = target;
    const named = wordsOf(target)
      .flatMap((word) => uses.get(word) ?? [])
      .map((use) => ({ ...use, linked: file !== undefined && links.isLinked(use.file, file) }))
      .filter((use) => mayMean(use, target, links));
    // Each importer gives a default export a name of its own.
    const isDefault = file !== undefined && bindings.some(({ kind }) => kind === 'default');
    const imports = (isDefault ? links.importsOf(file) : [])
      .filter((use) => !named.some((each) => each.file === use.file))
      .map((use) => ({ ...use, linked: true }));
    const callers = [
      ...new Map([...named, ...imports].map((use) => [`${use.file}:${use.line}`, use])).values(),
    ]
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map(({ file, line, symbol, text, linked }) => ({ file, line, symbol, text, linked }));
    return {
      symbol: symbol && !isExport ? fullName(symbol) : name,
      file: file ?? null,
      line: (isExport ? bindings[0] : symbol)?.line ?? null,
      signature: symbol?.signature ?? null,
      change,
      isExport,
      before,
      callers,
    };
  });
  return { symbols, leftOut: byReason(index.leftOut) };
}

/** The words by which code refers to it. */
function calledAs({ name, file, symbol, bindings = [], isExport }: Target): string[] {
  const [first] = bindings;
  if (isExport) return first?.kind === 'named' || first?.kind === 'member' ? [wordOf(name)] : [];
  // What is exported without a name is mostly imported under its file's.
  if (file && symbol?.name === 'default')
    return [posix.parse(file).name.replace(/\W+(\w?)/g, (_, next: string) => next.toUpperCase())];
  const own = symbol?.owner && CONSTRUCTOR.test(symbol.name) ? symbol.owner : (symbol?.name ?? name);
  const aliases = bindings.flatMap((each) => (each.kind === 'default' ? [] : each.name));
  return [...new Set([own, ...aliases].map(wordOf))];
}

/** Leaves out what the language's own rules of scope make a mere namesake. */
function mayMean(use: Use & Pick<Caller, 'linked'>, target: Target, links: Links): boolean {
  const { name, file, symbol, change, isExport } = target;
  if (!file) return true;
  const family = familyOf(file);
  if ((familyOf(use.file) ?? family) !== family) return false;
  if (isExport && use.file === file) return family === 'JavaScript' && use.isMember && change === 'removed';
  if (symbol?.isLocal === true || target.isStillExported) return use.file === file;
  if (family === 'Go' && symbol && !symbol.isPublic) return posix.dirname(use.file) === posix.dirname(file);
  // Such as a caller that has followed it to another file.
  if (change && !symbol?.owner && !use.linked && links.getsElsewhere(use.file, name)) return false;
  if (family !== 'JavaScript' && family !== 'Python') return true;
  if (symbol?.owner) return use.isMember || CONSTRUCTOR.test(symbol.name);
  // Names such as `app` and `log` are everywhere.
  return use.linked || (!use.hasNamesake && (!isExport || target.bindings?.[0]?.kind === 'named'));
}

function rankOf({ file, isImport, linked }: Pick<Use, 'file' | 'isImport'> & Pick<Caller, 'linked'>): number {
  return (linked ? 0 : 4) + (isImport ? 2 : 0) + (isTest(file) ? 1 : 0);
}
