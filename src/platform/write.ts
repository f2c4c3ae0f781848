// The libraries that do all of this (write-file-atomic, atomically) take a short write on a full disk for a whole one.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from './errors';
import { resolveSymlinks } from './paths';
import { hasExited } from './pid';
import { renameWithRetries } from './retry-rename';

const TEMP_FILE = /^\.tackle-(\d+)(-\w*)?\.tmp$/;
const swept = new Set<string>();

/** Replaces whatever is at `path`, a link too, in one step with the new file that `fill` writes. */
export function replaceFile(path: string, mode: number | undefined, fill: (file: number) => void): void {
  // Processes in different sandboxes may have the same id.
  const temp = join(dirname(path), `.tackle-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const file = openSync(temp, 'wx', mode);
  try {
    try {
      fill(file);
    } finally {
      closeSync(file);
    }
    // So a hook loads the library only when it has to try again.
    if (!attempt(() => (renameSync(temp, path), true))) renameWithRetries(temp, path);
  } catch (error) {
    rmSync(temp, { force: true });
    throw error;
  }
}

/** For a file that cannot be made again: it is flushed, a link stays a link, and it keeps its mode and owner. */
export function writeAtomically(path: string, content: Buffer | string, newMode?: number): void {
  const target = resolveSymlinks(path);
  const [folder, old] = [dirname(target), statSync(target, { throwIfNoEntry: false })];
  mkdirSync(folder, { recursive: true });
  sweep(folder);
  replaceFile(target, old?.mode ?? newMode, (file) => {
    writeFileSync(file, content);
    if (old) attempt(() => fchownSync(file, old.uid, old.gid));
    if (old) attempt(() => fchmodSync(file, old.mode));
    fsyncSync(file);
  });
}

/** Removes the temp files of writers that were killed. */
function sweep(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  for (const name of readdirSync(folder)) {
    const pid = Number(TEMP_FILE.exec(name)?.[1]);
    if (pid && (pid === process.pid || hasExited(pid))) rmSync(join(folder, name), { force: true });
  }
}
