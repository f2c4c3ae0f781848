import type { Binding } from '../../../formats/code/language';
import { languageOf } from '../../../formats/code/language-name';
import { fullName, interfaceOf, symbolsByLine } from '../../../formats/code/outline';
import type { CodeSymbol } from '../../../formats/code/symbols';
import { Refusal } from '../../../platform/errors';
import { findBlobs, readBlobs } from '../../../platform/git/blobs';
import { grouped } from '../../../platform/grouped';
import { bytesFor, MAX_UNINDEXED_LENGTH, readSource, sourceOf } from '../files/read';
import type { Index } from '../store/update';

const MAX_FILES = 1000;

/** Of a symbol, or of a name that the file exports. */
export interface SymbolChange {
  readonly file: string;
  /** As it is now or, if it was removed, as it was. */
  readonly symbol?: CodeSymbol;
  /** How other files get it, as far as the file says. */
  readonly bindings: readonly Binding[];
  readonly change: 'removed' | 'signature' | 'body' | 'added';
  /** Set where only the export has changed: what it stood for may still be there. */
  readonly isExport?: true;
  /** Set for a symbol that is gone while its export stays, so that only its own file can miss it. */
  readonly isStillExported?: boolean;
  /** The signature in the base, where that differs. */
  readonly before?: string;
}

/** A symbol with all its overloads. */
interface Version {
  readonly symbol: CodeSymbol;
  readonly signatures: string;
  readonly text: string;
}

interface FileVersion {
  readonly symbols: ReadonlyMap<string, Version>;
  readonly bindings: readonly Binding[];
}

/** The symbols and exports of these files that differ between a commit and the disk. */
export function changesSince(index: Index, commit: string, files: readonly string[]): SymbolChange[] {
  const { project } = index;
  const listed = new Set([
    ...index.paths,
    ...index.leftOut.flatMap(({ path, reason }) => (reason === 'vendored' ? path : [])),
  ]);
  const code = files.filter((file) => languageOf(file) && !file.includes('\n'));
  if (code.length > MAX_FILES)
    throw new Refusal(
      `More than ${MAX_FILES} source files have changed. Name the symbols, or a nearer --base.`,
    );
  const blobs = findBlobs(
    project,
    code.map((file) => `${commit}:./${file}`),
  );
  const committed = readBlobs(project, blobs, bytesFor(MAX_UNINDEXED_LENGTH));
  return code.flatMap((file, position) => {
    const before = versionOf(file, sourceOf(file, committed[position], MAX_UNINDEXED_LENGTH));
    const after = versionOf(
      file,
      listed.has(file) ? readSource(project, file, MAX_UNINDEXED_LENGTH) : undefined,
    );
    const ofSymbols = [...compareSymbols(file, before, after)];
    return [...ofSymbols, ...compareExports(file, before, after, ofSymbols)];
  });
}

function* compareSymbols(file: string, before: FileVersion, after: FileVersion): Generator<SymbolChange> {
  const byLocal = grouped(after.bindings, ({ local }) => [local]);
  // Python's `__all__` provides nothing.
  const provided = after.bindings.filter(({ kind }) => kind !== 'named' || !isPython(file));
  const names = new Set(provided.map(({ name }) => name));
  const kept = new Set(before.bindings.flatMap(({ name, local }) => (names.has(name) ? local : [])));
  for (const [name, { symbol }] of before.symbols) {
    if (after.symbols.has(name)) continue;
    // Such as a function that is now imported, or made by another.
    const heir = provided.find((each) => each.name === name && each.local === name);
    if (heir) yield { file, bindings: [heir], change: 'body', isExport: true };
    else yield { file, symbol, bindings: [], change: 'removed', isStillExported: kept.has(name) };
  }
  for (const [name, now] of after.symbols) {
    const old = before.symbols.get(name);
    const own = { file, symbol: now.symbol, bindings: byLocal.get(name) ?? [] };
    const difference = old ? differenceOf(old, now) : ({ change: 'added' } as const);
    if (difference) yield { ...own, ...difference };
    // Such as a method that is now below `private`.
    else if (old?.symbol.isPublic && !now.symbol.isPublic && old.symbol.owner && !hasGone(old, after))
      yield { ...own, change: 'signature', before: `${old.symbol.signature} (public)` };
  }
}

/** Whether its class as a whole is no longer public, which is told of the class. */
function hasGone({ symbol }: Version, after: FileVersion): boolean {
  return after.symbols.get(symbol.owner ?? '')?.symbol.isPublic === false;
}

/** The names that have gone, or stand for something else, or are new, unless their symbol's change says so already. */
function* compareExports(
  file: string,
  before: FileVersion,
  after: FileVersion,
  told: readonly SymbolChange[],
): Generator<SymbolChange> {
  const said = new Set(
    told.flatMap(({ change, symbol }) =>
      symbol ? [`${change} ${fullName(symbol)}`, `${change} .${symbol.name}`] : [],
    ),
  );
  const isSaid = (change: string, { kind, name, local }: Binding): boolean =>
    said.has(`${change} ${kind === 'member' ? '.' : ''}${change === 'added' ? local : name}`);
  const [were, are] = [byName(before), byName(after)];
  for (const [name, old] of were) {
    const now = are.get(name) ?? [];
    const own = { file, bindings: old.slice(0, 1), isExport: true } as const;
    if (now.length === 0 || isHalfGone(file, old, now)) {
      if (old[0].kind === 'default' || !isSaid('removed', old[0])) yield { ...own, change: 'removed' };
    } else if (now[0] && now[0].local !== old[0].local) {
      const [from, to] = [before.symbols.get(old[0].local), after.symbols.get(now[0].local)];
      // It may be the same thing, under another name inside.
      const renamed = (text: string): string => text.replaceAll(old[0].local, to?.symbol.name ?? '');
      if (from && to && renamed(from.text) === to.text) continue;
      const isAlike = !from || !to || renamed(from.signatures) === to.signatures;
      yield {
        ...own,
        bindings: [now[0]],
        symbol: to?.symbol,
        ...(isAlike ? { change: 'body' } : { change: 'signature', before: from.symbol.signature }),
      };
    }
  }
  for (const [name, [first]] of are)
    if (!were.has(name) && !isSaid('added', first))
      yield { file, bindings: [first], isExport: true, change: 'added' };
}

/** Python needs both the name in `__all__`, and the import or variable that provides it. */
function isHalfGone(file: string, old: readonly Binding[], now: readonly Binding[]): boolean {
  return isPython(file) && old.some(({ kind }) => !now.some((each) => each.kind === kind));
}

function isPython(file: string): boolean {
  return languageOf(file) === 'Python';
}

function byName({ bindings }: FileVersion): Map<string, [Binding, ...Binding[]]> {
  return grouped(bindings, ({ name }) => [name]) as Map<string, [Binding, ...Binding[]]>;
}

function differenceOf(old: Version, now: Version): Pick<SymbolChange, 'change' | 'before'> | undefined {
  if (old.signatures !== now.signatures) return { change: 'signature', before: old.symbol.signature };
  return old.text === now.text ? undefined : { change: 'body' };
}

function versionOf(file: string, text = ''): FileVersion {
  const { symbols, bindings } = interfaceOf(file, text);
  const lines = text.split('\n');
  // Nobody else can call what a function defines inside itself, so that counts as the function's own text.
  const reachable = symbols.filter(({ isLocal }) => !isLocal);
  const owners = symbolsByLine(reachable, lines.length);
  const ownLines = grouped([...lines.entries()], ([row, line]) =>
    line.trim() && owners[row] ? [fullName(owners[row])] : [],
  );
  const versions = new Map<string, Version>();
  for (const symbol of reachable) {
    const name = fullName(symbol);
    const earlier = versions.get(name);
    versions.set(name, {
      symbol: earlier?.symbol ?? symbol,
      signatures: (earlier?.signatures ?? '') + symbol.signature,
      text: earlier?.text ?? (ownLines.get(name) ?? []).map(([, line]) => line).join('\n'),
    });
  }
  return { symbols: versions, bindings };
}
