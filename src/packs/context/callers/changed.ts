import { languageOf } from '../../../formats/code/language-name';
import { fullName, outlineOf, symbolsByLine } from '../../../formats/code/outline';
import type { CodeSymbol } from '../../../formats/code/symbols';
import { Refusal } from '../../../platform/errors';
import { findBlobs, readBlobs } from '../../../platform/git/blobs';
import { gitStatus } from '../../../platform/git/status';
import { grouped } from '../../../platform/grouped';
import { bytesFor, MAX_UNINDEXED_LENGTH, readSource, sourceOf } from '../files/read';
import type { Index } from '../store/update';
import { isSearched } from './unindexed';

const MAX_FILES = 1000;

export interface SymbolChange {
  readonly file: string;
  /** As it is now or, if it was removed, as it was. */
  readonly symbol: CodeSymbol;
  readonly change: 'removed' | 'signature' | 'body' | 'added';
  /** The signature in the last commit, where that differs. */
  readonly before?: string;
}

/** A symbol with all its overloads. */
interface Version {
  readonly symbol: CodeSymbol;
  readonly signatures: string;
  readonly text: string;
}

/** The files that differ from the last commit, staged or not, and the symbols in them that do. */
export function uncommittedChanges(index: Index): { files: string[]; changes: SymbolChange[] } {
  const { project } = index;
  const files = gitStatus(project)?.dirty.filter(isSearched);
  if (!files) throw new Refusal('Git cannot tell what has changed here. Name the symbols instead.');
  const listed = new Set([
    ...index.paths,
    ...index.leftOut.flatMap(({ path, reason }) => (reason === 'vendored' ? path : [])),
  ]);
  const code = files.filter((file) => languageOf(file) && !file.includes('\n')).sort();
  if (code.length > MAX_FILES)
    throw new Refusal(`More than ${MAX_FILES} source files have changed. Name the symbols instead.`);
  const blobs = findBlobs(
    project,
    code.map((file) => `HEAD:./${file}`),
  );
  const committed = readBlobs(project, blobs, bytesFor(MAX_UNINDEXED_LENGTH));
  const changes = [];
  for (const [position, file] of code.entries()) {
    const before = versionsIn(file, sourceOf(file, committed[position], MAX_UNINDEXED_LENGTH));
    const after = versionsIn(
      file,
      listed.has(file) ? readSource(project, file, MAX_UNINDEXED_LENGTH) : undefined,
    );
    changes.push(...compare(file, before, after));
  }
  return { files: files.toSorted(), changes };
}

function* compare(
  file: string,
  before: Map<string, Version>,
  after: Map<string, Version>,
): Generator<SymbolChange> {
  for (const [name, { symbol }] of before) if (!after.has(name)) yield { file, symbol, change: 'removed' };
  for (const [name, { symbol, signatures, text }] of after) {
    const old = before.get(name);
    if (!old) yield { file, symbol, change: 'added' };
    else if (old.signatures !== signatures)
      yield { file, symbol, change: 'signature', before: old.symbol.signature };
    else if (old.text !== text) yield { file, symbol, change: 'body' };
  }
}

function versionsIn(file: string, text = ''): Map<string, Version> {
  const { symbols } = outlineOf(file, text);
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
  return versions;
}
