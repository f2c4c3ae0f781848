import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Envelope } from '../hosts/envelope';
import { isRedirected, statePath, writeStateFile } from '../platform/state-folder';
import { activityFolder } from './activity/log-files';
import { storeFolders } from './store';

const DAY_MS = 24 * 60 * 60 * 1000;

/** Deletes the logs, handoffs and session state that are older than `days`, and the oldest of those that take it past `megabytes`. Today's stay. */
export function pruneLogs({ projectPath }: Envelope, limits: { days: number; megabytes: number }): void {
  // Looking at every log is too slow to do at every start.
  const marker = statePath(projectPath, 'pruned');
  if (Date.now() - (lstatSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0) < DAY_MS) return;
  writeStateFile(projectPath, marker, '');
  const logs = [activityFolder(projectPath), ...storeFolders(projectPath), statePath(projectPath, 'handoffs')]
    .filter((folder) => existsSync(folder) && !isRedirected(projectPath, folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .flatMap((path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? { path, bytes: stats.size, days: (Date.now() - stats.mtimeMs) / DAY_MS } : [];
    })
    .sort((a, b) => a.days - b.days);
  let room = limits.megabytes * 1024 * 1024;
  for (const { path, bytes, days } of logs) {
    room -= bytes;
    if (days > limits.days || (days > 1 && room < 0)) rmSync(path, { force: true });
  }
}
