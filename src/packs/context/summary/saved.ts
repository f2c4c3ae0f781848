// What the background indexer and those who wait for it share.
import { lstatSync } from 'node:fs';
import { attempt } from '../../../platform/errors';
import { cachePath, readCache, writeCache } from '../store/cache';
import type { ProjectSummary } from './summarise';

/** The indexer touches its lock more often than this. */
export const STALE_LOCK_MS = 10_000;

export function lockPath(project: string): string {
  return cachePath(project, 'indexer.lock');
}

export function isIndexing(project: string): boolean {
  const stats = attempt(() => lstatSync(lockPath(project), { throwIfNoEntry: false }));
  return stats?.isDirectory() === true && Math.abs(Date.now() - stats.mtimeMs) < STALE_LOCK_MS;
}

export function readSummary(project: string): ProjectSummary | undefined {
  return readCache(project, 'summary') as ProjectSummary | undefined;
}

export function saveSummary(project: string, summary: ProjectSummary): void {
  writeCache(project, 'summary', summary);
}
