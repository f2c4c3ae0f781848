import { lstatSync, readdirSync, statSync } from 'node:fs';
import { attempt } from '../../platform/errors';
import { statePath } from '../../platform/state-folder';
import type { SessionInfo } from './step';

const LOG_NAME = /^(?<key>(?<host>[a-z]+)-(?<session>[\w-]+))\.jsonl$/;

export function activityFolder(project: string): string {
  return statePath(project, 'activity');
}

export function logPath(project: string, key: string): string {
  return statePath(project, 'activity', `${key}.jsonl`);
}

/** The sessions that have a log, the last active one first. */
export function listSessions(project: string): SessionInfo[] {
  const folder = activityFolder(project);
  return (attempt(() => statSync(folder).isDirectory()) ? readdirSync(folder) : [])
    .flatMap((name) => {
      const { key, host, session } = LOG_NAME.exec(name)?.groups ?? {};
      if (!key || !host || !session) return [];
      const stats = lstatSync(logPath(project, key), { throwIfNoEntry: false });
      return stats?.isFile() ? [{ key, host, session, lastActiveMs: stats.mtimeMs }] : [];
    })
    .sort((a, b) => b.lastActiveMs - a.lastActiveMs);
}
