// Read from git's own files, since the timeline asks twice a second and starting git is slow.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { attempt } from '../errors';
import { resolveSymlinks } from '../paths';
import { gitFolderOf, pointerIn, repositoryRoot } from './folder';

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

/** The same project in each of the repository's other worktrees. `place` is the branch, else the folder's name. */
export function otherCheckouts(project: string): { root: string; project: string; place: string }[] {
  const own = repositoryRoot(project);
  if (!own) return [];
  return otherWorktrees(own).map((root) => ({
    root,
    project: join(root, relative(own, resolveSymlinks(project))),
    place: branchOf(root) ?? basename(root),
  }));
}

/** The branch that is checked out around a folder. */
export function branchAt(folder: string): string | undefined {
  const root = repositoryRoot(folder);
  return root && branchOf(root);
}

/** The branch that is checked out in a worktree. */
export function branchOf(root: string): string | undefined {
  // A repository that keeps its refs in a table has `.invalid` here.
  return /^ref: refs\/heads\/([^.].*)/.exec(pointerIn(join(gitFolderOf(root), 'HEAD')) ?? '')?.[1];
}
