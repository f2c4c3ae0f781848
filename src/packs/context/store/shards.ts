// One value for each file, kept up to date in the cache.
import { setImmediate } from 'node:timers/promises';
import { grouped } from '../../../platform/grouped';
import type { Omission, Reason } from '../files/left-out';
import { readBytes, statOf, whyNoFile, whyNoSource } from '../files/read';
import { readCache, writeCache } from './cache';

/** A change rewrites one shard, a killed run loses one, and runs at the same time use each other's. */
const SHARDS = 128;
/** A file may change again within one tick of the file system's clock, and keep its times. */
const CLOCK_TICK_MS = 20;
/** Matches no file, so that it is read the next time. */
const UNSTAMPED = 0;

export interface Store<T> {
  readonly name: string;
  /** Nothing, for a file that is no source. `earlier` is what was stored for its path. */
  make(path: string, bytes: Buffer | undefined, earlier?: T): T | undefined;
}

interface OfFile {
  readonly path: string;
}

type Row<T> = [path: string, stamp: number, value: T | Reason | null];

export interface Update<T> {
  /** The files that the caller needs. The others are neither read nor returned. */
  readonly only?: (path: string) => boolean;
  /** So that a second run meets the first halfway. */
  readonly backwards?: boolean;
  /** Before any file is read: those that will be, and what is known without them. */
  readonly onBacklog?: (paths: readonly string[], current: readonly T[]) => Promise<void>;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Stored<T> {
  readonly values: T[];
  /** The needed files that have no value, but for empty ones. */
  readonly leftOut: Omission[];
  /** Those that were stored, and are no longer listed or on disk. */
  readonly gone: string[];
}

interface Shard<T> {
  readonly name: string;
  readonly paths: readonly string[];
  /** Those that still hold. */
  readonly rows: Row<T>[];
  /** The files to read. */
  readonly stale: Row<T>[];
  readonly gone: string[];
  readonly leftOut: Omission[];
}

/** Reads those of the project's files that have changed since the last time. */
export async function updateStore<T extends OfFile>(
  project: string,
  store: Store<T>,
  paths: readonly string[],
  { only = () => true, backwards, onBacklog, onProgress }: Update<T> = {},
  numbers: readonly number[] = Array.from({ length: SHARDS }, (_, number) => number),
): Promise<Stored<T>> {
  const byShard = grouped(paths, (path) => [shardOf(path)]);
  const shards = numbers.map((number) =>
    check<T>(project, `${store.name}-${number}`, byShard.get(number) ?? [], only),
  );
  const backlog = shards.flatMap(({ stale }) => stale.map(([path]) => path));
  if (backlog.length > 0) await onBacklog?.(backlog, collect(shards, only).values);
  let done = 0;
  for (const [position, shard] of backwards ? [...shards.entries()].reverse() : shards.entries()) {
    if (shard.stale.length + shard.gone.length === 0) continue;
    // Another run may have done it meanwhile.
    const { stale, ...rest } = check<T>(project, shard.name, shard.paths, only);
    for (const row of stale) {
      rest.rows.push(reread(project, store, row));
      // Lets the caller's timers run.
      await setImmediate();
    }
    if (stale.length + rest.gone.length > 0) writeCache(project, shard.name, rest.rows);
    shards[position] = { ...rest, stale: [] };
    onProgress?.((done += shard.stale.length), backlog.length);
  }
  return collect(shards, only);
}

/** All that is stored, current or not. */
export function storedValues<T extends OfFile>(project: string, { name }: Store<T>): T[] {
  return Array.from({ length: SHARDS }, (_, number) => readRows<T>(project, `${name}-${number}`))
    .flat()
    .flatMap(([, , value]) => (typeof value === 'string' ? [] : (value ?? [])));
}

/** Stores values that were not made from the files on disk, as `earlier` ones, for paths that have none. */
export function seedStore<T extends OfFile>(project: string, { name }: Store<T>, values: readonly T[]): void {
  for (const [number, seeds] of grouped(values, ({ path }) => [shardOf(path)])) {
    const rows = readRows<T>(project, `${name}-${number}`);
    const known = new Set(rows.map(([path]) => path));
    const added = seeds.filter(({ path }) => !known.has(path)).map((seed) => [seed.path, UNSTAMPED, seed]);
    if (added.length > 0) writeCache(project, `${name}-${number}`, [...rows, ...added]);
  }
}

export function shardOf(path: string): number {
  let hash = 0;
  for (let index = 0; index < path.length; index++) hash = (hash * 31 + path.charCodeAt(index)) % 65_521;
  return hash % SHARDS;
}

function check<T>(
  project: string,
  name: string,
  paths: readonly string[],
  isNeeded: (path: string) => boolean,
): Shard<T> {
  const stored = new Map(readRows<T>(project, name).map((row) => [row[0], row]));
  const shard: Omit<Shard<T>, 'gone'> = { name, paths, rows: [], stale: [], leftOut: [] };
  for (const path of paths) {
    const row = stored.get(path);
    if (!isNeeded(path)) {
      if (row) shard.rows.push(row);
    } else {
      const stamp = stampOf(project, path);
      if (stamp === undefined) {
        const reason = whyNoFile(project, path);
        if (reason) shard.leftOut.push({ path, reason });
        continue;
      }
      if (stamp !== UNSTAMPED && row?.[1] === stamp) shard.rows.push(row);
      else shard.stale.push([path, stamp, row?.[2] ?? null]);
    }
    stored.delete(path);
  }
  return { ...shard, gone: [...stored.keys()] };
}

function reread<T>(project: string, store: Store<T>, [path, stamp, earlier]: Row<T>): Row<T> {
  const bytes = readBytes(project, path);
  const value = store.make(path, bytes, typeof earlier === 'string' ? undefined : (earlier ?? undefined));
  return [path, stamp, value ?? whyNoSource(project, path, bytes) ?? null];
}

function collect<T extends OfFile>(shards: readonly Shard<T>[], only: (path: string) => boolean): Stored<T> {
  const values: T[] = [];
  const leftOut = shards.flatMap((shard) => shard.leftOut);
  for (const { rows } of shards)
    for (const [path, , value] of rows) {
      if (!value || !only(path)) continue;
      if (typeof value === 'string') leftOut.push({ path, reason: value });
      else values.push(value);
    }
  return { values, leftOut, gone: shards.flatMap(({ gone }) => gone) };
}

function readRows<T>(project: string, name: string): Row<T>[] {
  return (readCache(project, name) as Row<T>[] | undefined) ?? [];
}

/** One number, as text would take longer than asking the disk. A large inode is cut, so as not to swamp the times. */
function stampOf(project: string, path: string): number | undefined {
  const stats = statOf(project, path);
  if (!stats) return undefined;
  const isFresh = Math.abs(Date.now() - stats.ctimeMs) < CLOCK_TICK_MS;
  return isFresh
    ? UNSTAMPED
    : stats.ctimeMs + Math.SQRT2 * stats.mtimeMs + Math.PI * stats.size + (stats.ino % 2 ** 32);
}
