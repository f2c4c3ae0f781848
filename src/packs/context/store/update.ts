import { isIndexable, isTacklesOwn, whyNotIndexable } from '../files/kinds';
import type { Omission } from '../files/left-out';
import { listAll } from '../files/list';
import { sweepCache } from './cache';
import { blobOf, entryOf, type IndexEntry } from './entry';
import { shardOf, updateStore, type Store, type Update } from './shards';

export const ENTRIES: Store<IndexEntry> = {
  name: 'files',
  // A checkout or a commit's hook may have left what the same bytes give.
  make: (path, bytes, earlier) => (bytes && earlier?.blob === blobOf(bytes) ? earlier : entryOf(path, bytes)),
};

export interface Index<T = IndexEntry> {
  readonly project: string;
  /** Every file that could be indexed, going by its path. */
  readonly paths: readonly string[];
  /** From `updateIndex`, sorted by path. */
  readonly entries: readonly T[];
  /** The needed files that have no entry, but for Tackle's own and empty ones. */
  readonly leftOut: readonly Omission[];
}

export interface UpdatedIndex<T> extends Index<T> {
  /** The files that had an entry until now. */
  readonly gone: readonly string[];
}

export interface IndexOptions<T> extends Update<T> {
  /** The project's files, if the caller has listed them. */
  readonly files?: readonly string[];
}

/** Parses the files that have changed since the last time, and returns the index. */
export async function updateIndex(project: string, options?: IndexOptions<IndexEntry>): Promise<Index> {
  const index = await indexWith(ENTRIES, project, options);
  return { ...index, entries: index.entries.toSorted((a, b) => (a.path < b.path ? -1 : 1)) };
}

/** The entries of a few files, from their own shards alone. Those of the `gone` files are dropped on the way. */
export async function entriesOf(
  { project, paths, gone }: UpdatedIndex<unknown>,
  wanted: ReadonlySet<string>,
): Promise<IndexEntry[]> {
  const needed = new Set([...wanted, ...gone]);
  const shards = [...new Set(Array.from(needed, shardOf))];
  return (await updateStore(project, ENTRIES, paths, { only: (path) => needed.has(path) }, shards)).values;
}

export async function indexWith<T extends { readonly path: string }>(
  store: Store<T>,
  project: string,
  options: IndexOptions<T> = {},
): Promise<UpdatedIndex<T>> {
  const { files, only = () => true } = options;
  const listing = files ? { files, leftOut: [] } : listAll(project);
  const paths: string[] = [];
  const leftOut = listing.leftOut.filter(({ path, reason }) => reason !== 'missing' && only(path));
  for (const path of listing.files) {
    if (isIndexable(path)) paths.push(path);
    else {
      const reason = only(path) && !isTacklesOwn(path) && whyNotIndexable(path);
      if (reason) leftOut.push({ path, reason });
    }
  }
  const { values, gone, ...stored } = await updateStore(project, store, paths, options);
  sweepCache(project);
  return { project, paths, gone, entries: values, leftOut: [...leftOut, ...stored.leftOut] };
}
