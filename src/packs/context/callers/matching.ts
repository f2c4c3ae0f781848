// Which uses of a word may mean a given symbol or export.
import { posix } from 'node:path';
import { familyOf, isTest } from '../files/kinds';
import type { SymbolChange } from './changed';
import type { Links } from './links';
import { wordOf, type Use } from './uses';

const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize)$/;

export interface Caller extends Pick<Use, 'file' | 'line' | 'symbol' | 'text'> {
  /** Whether its file is the symbol's own, imports that, or shares its package. Otherwise only the name matches. */
  readonly linked: boolean;
}

export type Target = Partial<SymbolChange> & { readonly name: string };

/** `uses` has those of each word in `wordsFor`. */
export function callersOf(target: Target, uses: ReadonlyMap<string, readonly Use[]>, links: Links): Caller[] {
  const { file: home, bindings = [] } = target;
  const named = wordsFor(target, links)
    .flatMap((word) => uses.get(word) ?? [])
    .map((use) => ({ ...use, linked: home !== undefined && links.isLinked(use.file, home) }))
    .filter((use) => mayMean(use, target, links));
  // Each importer gives a default export a name of its own.
  const isDefault = home !== undefined && bindings.some(({ kind }) => kind === 'default');
  const imports = (isDefault ? links.importsOf(home) : [])
    .filter((use) => !named.some(({ file }) => file === use.file))
    .map((use) => ({ ...use, linked: true }));
  const byLine = new Map([...named, ...imports].map((use) => [`${use.file}:${use.line}`, use]));
  return [...byLine.values()]
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map(({ file, line, symbol, text, linked }) => ({ file, line, symbol, text, linked }));
}

/** As `calledAs`, and for an `export *` the names that it passes on. */
export function wordsFor(target: Target, links: Links): string[] {
  const { file = '', bindings: [first] = [] } = target;
  return first?.kind === 'all' ? links.exportsOf(file, first.local).map(wordOf) : calledAs(target);
}

/** The words by which code refers to it. */
export function calledAs({ name, file, symbol, bindings = [], isExport }: Target): string[] {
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
  if (symbol?.kind === 'value' && target.bindings?.length === 0 && change !== 'removed') return use.linked;
  return use.linked || (!use.hasNamesake && (!isExport || target.bindings?.[0]?.kind === 'named'));
}

function rankOf({ file, isImport, linked }: Pick<Use, 'file' | 'isImport'> & Pick<Caller, 'linked'>): number {
  return (linked ? 0 : 4) + (isImport ? 2 : 0) + (isTest(file) ? 1 : 0);
}
