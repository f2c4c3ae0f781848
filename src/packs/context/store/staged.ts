import { languageOf } from '../../../formats/code/language-name';
import { Refusal } from '../../../platform/errors';
import { findBlobs, readBlobs } from '../../../platform/git/blobs';
import { lsFiles } from '../../../platform/git/run';
import { isIndexable } from '../files/kinds';
import { bytesFor } from '../files/read';
import { readCache, writeCache } from './cache';
import { entryOf, type IndexEntry } from './entry';
import { seedStore, shardOf, storedValues } from './shards';
import { ENTRIES } from './update';

const CACHE = 'staged';
const BATCH = 100;
/** For fewer files, parsing them is quicker than loading the index. */
const WORTH_THE_INDEX = 50;
const LONG_WAIT_FILES = 500;
const SAVE_EVERY_MS = 2000;

export type Module = Pick<IndexEntry, 'path' | 'exports' | 'imports'>;
type Staged = Pick<IndexEntry, 'path' | 'blob'>;
/** By blob and path. Null for a file that is no module, such as a generated one. */
type Known = Map<string, Module | null>;

const keyOf = ({ blob, path }: Staged): string => `${blob} ${path}`;

/** The modules in git's index. No file on disk is read. */
export function stagedModules(project: string, onLongWait?: (files: number) => void): Module[] {
  const staged = stagedSources(project);
  const known: Known = new Map(readCache(project, CACHE) as [string, Module | null][] | undefined);
  const unknown = (): Staged[] => staged.filter((file) => !known.has(keyOf(file)));
  const save = (): void =>
    writeCache(
      project,
      CACHE,
      staged
        .map(keyOf)
        .filter((key) => known.has(key))
        .map((key) => [key, known.get(key)]),
    );

  const missing = unknown().length;
  if (missing > WORTH_THE_INDEX) {
    for (const { path, blob, exports, imports } of storedValues(project, ENTRIES))
      known.set(keyOf({ path, blob }), { path, exports, imports });
  }
  // In this order, a batch touches few of the index's shards.
  const rest = unknown().sort((a, b) => shardOf(a.path) - shardOf(b.path));
  if (rest.length > LONG_WAIT_FILES) onLongWait?.(rest.length);
  let savedAt = Date.now();
  for (let start = 0; start < rest.length; start += BATCH) {
    const entries = learn(project, rest.slice(start, start + BATCH), known);
    if (missing > WORTH_THE_INDEX) seedStore(project, ENTRIES, entries);
    // A caller that runs out of time keeps what was done.
    if (Date.now() - savedAt < SAVE_EVERY_MS) continue;
    save();
    savedAt = Date.now();
  }
  if (missing > 0) save();
  return staged.flatMap((file) => known.get(keyOf(file)) ?? []);
}

/** Regular files only, and of a conflict our side. */
function stagedSources(project: string): Staged[] {
  const lines = lsFiles(project, ['--stage']);
  if (!lines) throw new Refusal('Git cannot list the staged files here. Is this a git repository?');
  return lines.flatMap((line) => {
    const [, blob, path] = /^100\d+ (\w+) [02]\t(.+)$/s.exec(line) ?? [];
    return blob && path && languageOf(path) && isIndexable(path) ? { blob, path } : [];
  });
}

function learn(project: string, files: readonly Staged[], known: Known): IndexEntry[] {
  const blobs = findBlobs(
    project,
    files.map(({ blob }) => blob),
  );
  if (blobs.includes(undefined)) throw new Refusal('Some staged files are not in this partial clone.');
  const contents = readBlobs(project, blobs, bytesFor());
  return files.flatMap((file, position) => {
    const entry = entryOf(file.path, contents[position]);
    known.set(
      keyOf(file),
      entry ? { path: file.path, exports: entry.exports, imports: entry.imports } : null,
    );
    return entry ?? [];
  });
}
