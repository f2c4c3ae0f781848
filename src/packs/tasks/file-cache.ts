import { statSync } from 'node:fs';
import { sep } from 'node:path';
import { attempt } from '../../platform/errors';
import { readStateJson, statePath, writeStateJson } from '../../platform/state-folder';
import { asList } from '../../platform/unknown';

/** Raise it when what is cached changes its shape or meaning. */
const FORMAT = 4;
const MAY_BE_GONE = { throwIfNoEntry: false } as const;

type CachedRead<T> = readonly [name: string, changedAtMs: number, inodeAndSize: number, value: T];

/**
 * What `read` makes of each of these files in `folder`, kept in the state folder for as long as the file stays the same.
 * A hook has no time to parse YAML, or even to load the parser.
 */
export function cachedReads<T>(
  { project, cacheName }: { project: string; cacheName: string },
  folder: string,
  names: readonly string[],
  read: (path: string) => T,
): T[] {
  if (names.length === 0) return [];
  const cache = statePath(project, `${cacheName}-${FORMAT}.json`);
  const known = asList(readStateJson(cache)) as readonly CachedRead<T>[];
  let byName: Map<string, CachedRead<T>> | undefined;
  const entries: CachedRead<T>[] = [];
  for (const name of names) {
    const path = folder + sep + name;
    const stats = attempt(() => statSync(path, MAY_BE_GONE));
    if (!stats) continue;
    // Until a file comes or goes, the entries are in the order of the names.
    const next = known[entries.length];
    const entry =
      next?.[0] === name ? next : (byName ??= new Map(known.map((each) => [each[0], each]))).get(name);
    entries.push(
      entry?.[1] === stats.ctimeMs && entry[2] === stats.ino + stats.size
        ? entry
        : [name, stats.ctimeMs, stats.ino + stats.size, read(path)],
    );
  }
  if (entries.some((entry, index) => entry !== known[index]))
    attempt(() => writeStateJson(project, cache, entries));
  return entries.map((entry) => entry[3]);
}
