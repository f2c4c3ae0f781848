import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { attempt } from '../../platform/errors';
import { pointerIn, repositoryRoot } from '../../platform/git/folder';
import { resolveSymlinks } from '../../platform/paths';
import { listSessions } from './log-files';
import type { Session } from './step';

interface Worktree {
  readonly root: string;
  /** Where git keeps its HEAD. */
  readonly gitFolder: string;
}

/** The sessions of the project, and of the same project in the repository's other worktrees. The last active is first. */
export function sessionsOfWorktrees(project: string): Session[] {
  return placesOf(project)
    .flatMap((where) =>
      listSessions(where.project).map((info) => ({
        ...info,
        ...where,
        id: where.project === project ? info.key : `${info.key} ${where.project}`,
      })),
    )
    .sort((a, b) => b.lastActiveMs - a.lastActiveMs);
}

function placesOf(project: string): Pick<Session, 'project' | 'place'>[] {
  const realProject = resolveSymlinks(project);
  const root = repositoryRoot(project);
  const own = root === undefined ? undefined : { root, gitFolder: gitFolderOf(root) };
  const others = own ? worktreesBeside(own).filter((each) => each.root !== root) : [];
  if (!own || others.length === 0) return [{ project, place: '' }];
  const subfolder = relative(own.root, realProject);
  return [
    { project, place: nameOf(own) },
    ...others.map((each) => ({ project: join(each.root, subfolder), place: nameOf(each) })),
  ];
}

/** Read from git's own files, since this is asked twice a second and starting git is slow. */
function worktreesBeside({ gitFolder }: Worktree): Worktree[] {
  const common = resolve(gitFolder, pointerIn(join(gitFolder, 'commondir')) ?? '.');
  const linked = (attempt(() => readdirSync(join(common, 'worktrees'))) ?? []).flatMap((name) => {
    const folder = join(common, 'worktrees', name);
    const gitFile = pointerIn(join(folder, 'gitdir'));
    return gitFile ? { root: dirname(resolve(folder, gitFile)), gitFolder: folder } : [];
  });
  const main = basename(common) === '.git' ? [{ root: dirname(common), gitFolder: common }] : [];
  return [...main, ...linked].map((each) => ({ ...each, root: resolveSymlinks(each.root) }));
}

function gitFolderOf(root: string): string {
  return resolve(root, pointerIn(join(root, '.git')) ?? '.git');
}

function nameOf({ root, gitFolder }: Worktree): string {
  // A repository that keeps its refs in a table has `.invalid` here.
  return /^ref: refs\/heads\/([^.].*)/.exec(pointerIn(join(gitFolder, 'HEAD')) ?? '')?.[1] ?? basename(root);
}
