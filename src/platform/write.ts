import {
  chmodSync,
  chownSync,
  mkdirSync,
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

const DRAFT = /^\.tackle-(\d+)\.tmp$/;
const swept = new Set<string>();

/**
 * Replaces a file in one step. A link stays a link, and the file keeps its mode and owner.
 * write-file-atomic would not do: on a disk that fills up, it takes a short write for a whole one.
 */
export function writeAtomically(path: string, content: Buffer | string, newMode?: number): void {
  const target = resolveSymlinks(path);
  const [folder, old] = [dirname(target), statSync(target, { throwIfNoEntry: false })];
  mkdirSync(folder, { recursive: true });
  sweep(folder);
  const draft = join(folder, `.tackle-${process.pid}.tmp`);
  try {
    writeFileSync(draft, content, { flag: 'wx', flush: true, mode: old?.mode ?? newMode });
    if (old) attempt(() => chmodSync(draft, old.mode));
    if (old) attempt(() => chownSync(draft, old.uid, old.gid));
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Removes the drafts of writers that were killed. */
function sweep(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  for (const name of readdirSync(folder)) {
    const pid = Number(DRAFT.exec(name)?.[1]);
    if (pid && (pid === process.pid || hasExited(pid))) rmSync(join(folder, name), { force: true });
  }
}
