import { setImmediate } from 'node:timers/promises';
import { isIndexable, isTacklesOwn, whyNotIndexable } from '../files/kinds';
import type { Omission, Reason } from '../files/left-out';
import { listAll } from '../files/list';
import { readBytes, statOf, whyNoFile, whyNoSource } from '../files/read';
import { readCache, sweepCache, writeCache } from './cache';
import { entryOf, type IndexEntry } from './entry';

/** A change rewrites one shard, a killed run loses one, and runs at the same time use each other's. */
const SHARDS = 128;
/** A file may change again within one tick of the file system's clock, and keep its times. */
const CLOCK_TICK_MS = 20;

type Shard = [path: string, stamp: string, entry: IndexEntry | Reason | null][];

export interface Index {
  readonly project: string;
  /** Every file that could be indexed, going by its path. */
  readonly paths: readonly string[];
  /** Sorted by path. */
  readonly entries: readonly IndexEntry[];
  /** The needed files that have no entry, but for Tackle's own and empty ones. */
  readonly leftOut: readonly Omission[];
}

interface Options {
  /** The project's files, if the caller has listed them. */
  readonly files?: readonly string[];
  /** The files that the caller needs. The others are neither read nor returned. */
  readonly only?: (path: string) => boolean;
  /** So that a second run meets the first halfway. */
  readonly backwards?: boolean;
  readonly onProgress?: () => void;
}

/** Reads the files that have changed since the last time, and returns the index. */
export async function updateIndex(project: string, options: Options = {}): Promise<Index> {
  const { files, only = () => true } = options;
  const listing = files ? { files, leftOut: [] } : listAll(project);
  const paths = listing.files.filter(isIndexable);
  const indexable = new Set(paths);
  const leftOut = listing.leftOut.filter(({ path, reason }) => reason !== 'missing' && only(path));
  for (const path of listing.files) {
    const reason = !indexable.has(path) && only(path) && !isTacklesOwn(path) && whyNotIndexable(path);
    if (reason) leftOut.push({ path, reason });
  }
  const shards = Array.from({ length: SHARDS }, (_, number) => ({
    name: `files-${number}`,
    paths: [] as string[],
  }));
  for (const path of paths) shards[shardOf(path)]?.paths.push(path);
  const entries: IndexEntry[] = [];
  for (const shard of options.backwards ? shards.reverse() : shards) {
    const rows = await updateShard(project, shard.name, shard.paths, only);
    for (const path of shard.paths.filter(only)) {
      const found = rows.has(path) ? rows.get(path) : whyNoFile(project, path);
      if (typeof found === 'string') leftOut.push({ path, reason: found });
      else if (found) entries.push(found);
    }
    options.onProgress?.();
  }
  sweepCache(project);
  return { project, paths, leftOut, entries: entries.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}

/** All that is stored, current or not. */
export function storedEntries(project: string): IndexEntry[] {
  return Array.from({ length: SHARDS }, (_, number) => readShard(project, `files-${number}`))
    .flat()
    .flatMap(([, , entry]) => (typeof entry === 'string' ? [] : (entry ?? [])));
}

async function updateShard(
  project: string,
  name: string,
  paths: readonly string[],
  isNeeded: (path: string) => boolean,
): Promise<Map<string, Shard[number][2]>> {
  const stored = new Map(readShard(project, name).map((row) => [row[0], row]));
  const shard: Shard = [];
  for (const path of paths) {
    const row = stored.get(path);
    const stamp = isNeeded(path) ? stampOf(project, path) : row?.[1];
    if (stamp === undefined) continue;
    if (row?.[1] === stamp && (stamp || !isNeeded(path))) shard.push(row);
    else {
      const bytes = readBytes(project, path);
      shard.push([path, stamp, entryOf(path, bytes) ?? whyNoSource(project, path, bytes) ?? null]);
      // Lets the caller's timers run.
      await setImmediate();
    }
  }
  if (shard.length !== stored.size || shard.some((row) => row !== stored.get(row[0])))
    writeCache(project, name, shard);
  return new Map(shard.map(([path, , entry]) => [path, entry]));
}

function readShard(project: string, name: string): Shard {
  return (readCache(project, name) as Shard | undefined) ?? [];
}

/** Empty for a file that has only just changed, so that it is read again the next time. */
function stampOf(project: string, path: string): string | undefined {
  const stats = statOf(project, path);
  if (!stats) return undefined;
  const isFresh = Math.abs(Date.now() - stats.ctimeMs) < CLOCK_TICK_MS;
  return isFresh ? '' : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

function shardOf(path: string): number {
  let hash = 0;
  for (let index = 0; index < path.length; index++) hash = (hash * 31 + path.charCodeAt(index)) % 65_521;
  return hash % SHARDS;
}
