import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isRedirected } from '../base/state-folder';
import type { Envelope } from '../hosts/envelope';
import { activityFolder } from './log-files';

const DAY_MS = 24 * 60 * 60 * 1000;

/** Deletes the logs that are older than `days`, and the oldest of those that take it past `megabytes`. Today's stay. */
export function pruneLogs({ projectPath }: Envelope, limits: { days: number; megabytes: number }): void {
  const folder = activityFolder(projectPath);
  if (!existsSync(folder) || isRedirected(projectPath, folder)) return;
  const logs = readdirSync(folder)
    .filter((name) => /\.(jsonl|agent)$/.test(name))
    .flatMap((name) => {
      const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
      return stats?.isFile() ? { name, bytes: stats.size, days: (Date.now() - stats.mtimeMs) / DAY_MS } : [];
    })
    .sort((a, b) => a.days - b.days);
  let room = limits.megabytes * 1024 * 1024;
  for (const { name, bytes, days } of logs) {
    room -= bytes;
    if (days > limits.days || (days > 1 && room < 0)) rmSync(join(folder, name), { force: true });
  }
}
