import { statSync } from 'node:fs';
import { attempt } from '../base/errors';
import { readStateJson, statePath, writeStateJson } from '../base/state-folder';
import { asFields } from '../base/unknown';

/** Raise it when what is cached changes its shape or meaning. */
const FORMAT = 1;

type Entry<T> = readonly [stamp: string, value: T];

/**
 * What `read` makes of each of these files, kept in the state folder for as long as the file stays the same.
 * A hook has no time to parse YAML, or even to load the parser.
 */
export function cachedReads<T>(
  project: string,
  cacheName: string,
  paths: readonly string[],
  read: (path: string) => T,
): T[] {
  if (paths.length === 0) return [];
  const cache = statePath(project, `${cacheName}-${FORMAT}.json`);
  const known = asFields(readStateJson(cache)) as Partial<Record<string, Entry<T>>>;
  let isStale = false;
  const entries = paths.flatMap((path): [string, Entry<T>][] => {
    const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
    if (!stats) return [];
    const [key, stamp] = [path.slice(project.length), `${stats.ino} ${stats.size} ${stats.ctimeMs}`];
    const entry = known[key];
    if (entry?.[0] === stamp) return [[key, entry]];
    isStale = true;
    return [[key, [stamp, read(path)]]];
  });
  if (isStale as boolean) attempt(() => writeStateJson(project, cache, Object.fromEntries(entries)));
  return entries.map(([, [, value]]) => value);
}
