import { posix } from 'node:path';
import { fullName } from '../../../formats/code/outline';
import type { CodeSymbol } from '../../../formats/code/symbols';
import { familyOf, isFolderIndex, isTest, packageOf } from '../files/kinds';
import { byReason, type LeftOut } from '../files/left-out';
import { importsIn, type Imports } from '../graph/imports';
import { termFor } from '../search/terms';
import { symbolsOf } from '../store/entry';
import type { Index } from '../store/update';
import { uncommittedChanges, type SymbolChange } from './changed';
import { withUnindexed } from './unindexed';
import { usesOf, wordOf, type Use } from './uses';

const RISK: readonly SymbolChange['change'][] = ['removed', 'signature', 'body', 'added'];
const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize)$/;

export interface Caller extends Pick<Use, 'file' | 'line' | 'symbol' | 'text'> {
  /** Whether its file is the symbol's own, imports that, or shares its package. Otherwise only the name matches. */
  readonly linked: boolean;
}

export interface CalledSymbol extends Partial<Pick<SymbolChange, 'change' | 'before'>> {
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
  const others = targets.map(calledAs).filter((word) => !names.map(wordOf).includes(word));
  return withCallers(others.length > 0 ? withUnindexed(stored, targets.map(calledAs)) : index, targets);
}

/** The symbols that uncommitted changes touch, the riskiest kinds of change first. */
export function callersOfChanges(index: Index): Callers {
  const { files, changes } = uncommittedChanges(index);
  const targets = changes
    .sort((a, b) => RISK.indexOf(a.change) - RISK.indexOf(b.change))
    .map((change) => ({ ...change, name: change.symbol.name }));
  return { files, ...withCallers(withUnindexed(index, targets.map(calledAs)), targets) };
}

function withCallers(index: Index, targets: readonly Target[]): Callers {
  const uses = usesOf(index, new Set(targets.map(calledAs)));
  // With the files that are gone, so that what still imports them is linked to them.
  const imports = importsIn({
    ...index,
    paths: [...new Set([...index.paths, ...targets.flatMap(({ file }) => file ?? [])])],
  });
  const symbols = targets.map((target) => {
    const { name, file, symbol, change, before } = target;
    const callers = (uses.get(calledAs(target)) ?? [])
      .map((use) => ({ use, linked: file !== undefined && isLinked(imports, use.file, file) }))
      .filter(({ use, linked }) => !file || !symbol || mayMean(use, file, symbol, linked))
      .sort((a, b) => rankOf(a.use, a.linked) - rankOf(b.use, b.linked))
      .map(({ use, linked }) => ({
        file: use.file,
        line: use.line,
        symbol: use.symbol,
        text: use.text,
        linked,
      }));
    return {
      symbol: symbol ? fullName(symbol) : name,
      file: file ?? null,
      line: symbol?.line ?? null,
      signature: symbol?.signature ?? null,
      change,
      before,
      callers,
    };
  });
  return { symbols, leftOut: byReason(index.leftOut) };
}

function calledAs({ name, file, symbol }: Target): string {
  // What is exported without a name is mostly imported under its file's.
  if (file && symbol?.name === 'default')
    return posix.parse(file).name.replace(/\W+(\w?)/g, (_, next: string) => next.toUpperCase());
  return wordOf(symbol?.owner && CONSTRUCTOR.test(symbol.name) ? symbol.owner : (symbol?.name ?? name));
}

/** Leaves out what the language's own rules of scope make a mere namesake. */
function mayMean(use: Use, file: string, symbol: CodeSymbol, linked: boolean): boolean {
  const family = familyOf(file);
  if ((familyOf(use.file) ?? family) !== family) return false;
  if (symbol.isLocal) return use.file === file;
  if (family === 'Go' && !symbol.isPublic) return posix.dirname(use.file) === posix.dirname(file);
  if (family !== 'JavaScript' && family !== 'Python') return true;
  if (symbol.owner) return use.isMember || CONSTRUCTOR.test(symbol.name);
  return linked || !use.hasNamesake;
}

function isLinked(imports: Imports, from: string, to: string): boolean {
  const direct = [...(imports.get(from) ?? [])];
  return (
    from === to ||
    direct.some((file) => file === to || (isFolderIndex(file) && imports.get(file)?.has(to))) ||
    (packageOf(to) !== undefined && packageOf(from) === packageOf(to))
  );
}

function rankOf({ file, isImport }: Use, linked: boolean): number {
  return (linked ? 0 : 4) + (isImport ? 2 : 0) + (isTest(file) ? 1 : 0);
}
