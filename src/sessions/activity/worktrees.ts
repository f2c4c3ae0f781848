import { basename, join, relative } from 'node:path';
import { repositoryRoot } from '../../platform/git/folder';
import { branchOf, otherWorktrees } from '../../platform/git/worktrees';
import { resolveSymlinks } from '../../platform/paths';
import { listSessions } from './log-files';
import type { Session } from './step';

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
  const root = repositoryRoot(project);
  const others = root ? otherWorktrees(root) : [];
  if (!root || others.length === 0) return [{ project, place: '' }];
  const subfolder = relative(root, resolveSymlinks(project));
  const nameOf = (top: string): string => branchOf(top) ?? basename(top);
  return [
    { project, place: nameOf(root) },
    ...others.map((top) => ({ project: join(top, subfolder), place: nameOf(top) })),
  ];
}
