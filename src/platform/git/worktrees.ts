// Read from git's own files, since the timeline asks twice a second and starting git is slow.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../errors';
import { resolveSymlinks } from '../paths';
import { gitFolderOf, pointerIn } from './folder';

/** The tops of the repository's other worktrees, with links resolved. */
export function otherWorktrees(root: string): string[] {
  const own = resolveSymlinks(root);
  const gitFolder = gitFolderOf(own);
  const common = resolve(gitFolder, pointerIn(join(gitFolder, 'commondir')) ?? '.');
  const linked = (attempt(() => readdirSync(join(common, 'worktrees'))) ?? []).flatMap((name) => {
    const folder = join(common, 'worktrees', name);
    const gitFile = pointerIn(join(folder, 'gitdir'));
    return gitFile ? dirname(resolve(folder, gitFile)) : [];
  });
  const main = basename(common) === '.git' ? [dirname(common)] : [];
  return [...main, ...linked].map((each) => resolveSymlinks(each)).filter((each) => each !== own);
}

/** The branch that is checked out in a worktree. */
export function branchOf(root: string): string | undefined {
  // A repository that keeps its refs in a table has `.invalid` here.
  return /^ref: refs\/heads\/([^.].*)/.exec(pointerIn(join(gitFolderOf(root), 'HEAD')) ?? '')?.[1];
}
