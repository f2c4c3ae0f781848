import { setImmediate } from 'node:timers/promises';
import { isIndexable } from '../files/kinds';
import { listFiles } from '../files/list';
import { readBytes, statOf } from '../files/read';
import { readCache, sweepCache, writeCache } from './cache';
import { entryOf, type Entry } from './entry';

/** A change rewrites one shard, a killed run loses one, and runs at the same time use each other's. */
const SHARDS = 128;
/** A file may change again within one tick of the file system's clock, and keep its times. */
const CLOCK_TICK_MS = 20;

type Shard = [path: string, stamp: string, entry: Entry | null][];

export interface Index {
  readonly project: string;
  /** Every file that could be indexed, going by its path. */
  readonly paths: readonly string[];
  /** Sorted by path. */
  readonly entries: readonly Entry[];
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
  const paths = (options.files ?? listFiles(project)).filter(isIndexable);
  const shards = Array.from({ length: SHARDS }, (_, number) => ({
    name: `files-${number}`,
    paths: [] as string[],
  }));
  for (const path of paths) shards[shardOf(path)]?.paths.push(path);
  const entries: Entry[] = [];
  for (const shard of options.backwards ? shards.reverse() : shards) {
    entries.push(...(await updateShard(project, shard.name, shard.paths, options.only)));
    options.onProgress?.();
  }
  sweepCache(project);
  return { project, paths, entries: entries.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}

/** All that is stored, current or not. */
export function storedEntries(project: string): Entry[] {
  return Array.from({ length: SHARDS }, (_, number) => readShard(project, `files-${number}`))
    .flat()
    .flatMap(([, , entry]) => entry ?? []);
}

async function updateShard(
  project: string,
  name: string,
  paths: readonly string[],
  isNeeded: (path: string) => boolean = () => true,
): Promise<Entry[]> {
  const stored = new Map(readShard(project, name).map((row) => [row[0], row]));
  const shard: Shard = [];
  for (const path of paths) {
    const row = stored.get(path);
    const stamp = isNeeded(path) ? stampOf(project, path) : row?.[1];
    if (stamp === undefined) continue;
    if (row?.[1] === stamp && (stamp || !isNeeded(path))) shard.push(row);
    else {
      shard.push([path, stamp, (await entryOf(path, readBytes(project, path))) ?? null]);
      // Lets the caller's timers run.
      await setImmediate();
    }
  }
  if (shard.length !== stored.size || shard.some((row) => row !== stored.get(row[0])))
    writeCache(project, name, shard);
  return shard.flatMap(([path, , entry]) => (entry && isNeeded(path) ? entry : []));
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
