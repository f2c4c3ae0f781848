import { existsSync, fstatSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { buildDigest } from '../../../platform/dist';
import { isDryRun } from '../../../platform/dry-run';
import { attempt } from '../../../platform/errors';
import { isRedirected, removeStateFile, replaceStateFile, statePath } from '../../../platform/state-folder';

const ABANDONED_AFTER_MS = 60_000;

export function cachePath(project: string, ...names: string[]): string {
  return statePath(project, 'index', ...names);
}

/**
 * A file counts only if this build wrote it in this very place: it names its own inode.
 * So a cache that came with a clone or an archive is never believed.
 */
function seal(inode: bigint): Buffer {
  return Buffer.from(`${buildDigest()} ${inode.toString()}\n`);
}

/** What `writeCache` stored under this name, if it is still there and whole. */
export function readCache(project: string, name: string): unknown {
  const path = cachePath(project, name);
  return attempt((): unknown => {
    const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
    if (!stats?.isFile() || isRedirected(project, path)) return undefined;
    const [bytes, expected] = [readFileSync(path), seal(stats.ino)];
    return expected.equals(bytes.subarray(0, expected.length))
      ? deserialize(bytes.subarray(expected.length))
      : undefined;
  });
}

/** Replaces the file in one step. Where nothing can be written, all still works, only more slowly. */
export function writeCache(project: string, name: string, value: unknown): void {
  // A project that was removed meanwhile stays removed.
  if (!existsSync(project)) return;
  attempt(() =>
    replaceStateFile(project, cachePath(project, name), (file) =>
      // V8's own format loads long strings several times faster than JSON.
      Buffer.concat([seal(fstatSync(file, { bigint: true }).ino), serialize(value)]),
    ),
  );
}

/** Removes what killed runs left half written. */
export function sweepCache(project: string): void {
  if (isDryRun()) return;
  attempt(() => {
    if (isRedirected(project, cachePath(project))) return;
    for (const name of readdirSync(cachePath(project)).filter((each) => each.endsWith('.tmp'))) {
      const path = cachePath(project, name);
      if (Date.now() - lstatSync(path).mtimeMs > ABANDONED_AFTER_MS) removeStateFile(project, path);
    }
  });
}
