import { lstatSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { HOSTS } from '../../hosts';
import type { Host, ProjectContext } from '../../hosts/host';
import type { StoredSession } from '../../hosts/session-store';
import { attempt } from '../../platform/errors';
import { repositoryRoot } from '../../platform/git/folder';
import { branchOf, otherWorktrees } from '../../platform/git/worktrees';
import { isInsideAny, resolveSymlinks } from '../../platform/paths';
import { sessionKey } from '../../platform/state-folder';
import { listSessions } from '../activity/log-files';
import type { Session, SessionInfo } from '../activity/step';

type Place = Pick<Session, 'project' | 'place'>;

/**
 * The sessions that have a log or a transcript, of the project and of the same project in the repository's other
 * worktrees. The last active is first.
 */
export function sessionsOf({
  project,
  environment,
}: Pick<ProjectContext, 'project' | 'environment'>): Session[] {
  const places = placesOf(project);
  const folders = places.map((place) => resolveSymlinks(place.project));
  const transcripts = new Map(
    Object.values(HOSTS).flatMap(({ id: host, sessionStore }) =>
      (sessionStore?.sessions(folders, environment) ?? []).map((stored) => {
        const key = sessionKey(host, stored.session);
        return [
          key,
          { key, host, session: stored.session, lastActiveMs: lastWriteOf(stored), stored },
        ] as const;
      }),
    ),
  );
  const placed = (info: SessionInfo, where: Place): Session => ({
    ...info,
    ...where,
    id: where.project === project ? info.key : `${info.key} ${where.project}`,
  });
  const logged = places.flatMap((where) =>
    listSessions(where.project).map((info) => {
      const { stored, lastActiveMs = 0 } = transcripts.get(info.key) ?? {};
      return { ...placed(info, where), lastActiveMs: Math.max(lastActiveMs, info.lastActiveMs), stored };
    }),
  );
  for (const { key } of logged) transcripts.delete(key);
  // A worktree may lie inside another.
  const innermost = places
    .map((where, index) => ({ where, folder: folders[index] ?? '' }))
    .sort((a, b) => b.folder.length - a.folder.length);
  const unlogged = [...transcripts.values()].flatMap((info) => {
    const where = innermost.find(({ folder }) =>
      isInsideAny([folder], info.stored.folder, environment),
    )?.where;
    return where && info.lastActiveMs > 0 ? placed(info, where) : [];
  });
  return [...logged, ...unlogged].sort((a, b) => b.lastActiveMs - a.lastActiveMs);
}

/** A log may be of a host that this version does not know. */
export function hostOf({ host }: Pick<Session, 'host'>): Host | undefined {
  return Object.values(HOSTS).find(({ id }) => id === host);
}

function lastWriteOf({ files }: StoredSession): number {
  return files.reduce((last, { path }) => Math.max(last, attempt(() => lstatSync(path).mtimeMs) ?? 0), 0);
}

function placesOf(project: string): Place[] {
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
