// What git's own files say, for where starting git would be too slow.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Disk } from '../disk';
import { attempt } from '../errors';
import { ancestors, resolveSymlinks } from '../paths';

const MAX_POINTER_BYTES = 10_000;

/** The top of the worktree that a folder is in, with links resolved. */
export function repositoryRoot(folder: string): string | undefined {
  return ancestors(resolveSymlinks(folder)).find((each) => existsSync(join(each, '.git')));
}

/** The same by the path as it is given, and through a `Disk`, which notices a change. */
export function repositoryAround(folder: string, disk: Disk): string | undefined {
  return ancestors(folder).find((each) => disk.stat(join(each, '.git')));
}

/** For the top of a linked worktree, whose `.git` is a file that names `<main>/.git/worktrees/<name>`. */
export function mainCheckoutOf(top: string, disk: Disk): string | undefined {
  // Where .git is a folder, to look at it would be to watch all that git does.
  if (disk.isFile(join(top, '.git/HEAD'))) return undefined;
  const pointer = disk.readText(join(top, '.git'))?.text ?? '';
  const gitFolder = /^gitdir: (.+[/\\]\.git)[/\\]worktrees[/\\][^/\\\n]+\s*$/.exec(pointer)?.[1];
  return gitFolder && dirname(resolve(top, gitFolder));
}

/** The one line of a file such as `.git` or `HEAD`, less the word `gitdir`. */
export function pointerIn(file: string): string | undefined {
  const stats = attempt(() => statSync(file, { throwIfNoEntry: false }));
  if (!stats?.isFile() || stats.size > MAX_POINTER_BYTES) return undefined;
  return attempt(() => readFileSync(file, 'utf8').replace(/^gitdir: |\r?\n$/g, ''));
}

/** Where such a file leads. */
export function pathIn(file: string): string | undefined {
  const written = pointerIn(file);
  return written && attempt(() => resolveSymlinks(resolve(dirname(file), written)));
}

/** Where git keeps a worktree's HEAD and index. */
export function gitFolderOf(root: string): string {
  return pathIn(join(root, '.git')) ?? join(root, '.git');
}

/** The folder that git keeps for a linked worktree. Nothing for a main checkout, or for a submodule. */
export function worktreeEntryOf(root: string): string | undefined {
  const entry = pathIn(join(root, '.git'));
  return entry && basename(dirname(entry)) === 'worktrees' ? entry : undefined;
}
