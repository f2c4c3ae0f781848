import { existsSync, rmSync } from 'node:fs';
import { lock } from 'proper-lockfile';
import { Refusal } from '../../base/errors';
import { prepareStatePath } from '../../base/state-folder';
import { isIndexable } from '../files/kinds';
import { listFiles } from '../files/list';
import type { Entry } from '../store/entry';
import { updateIndex } from '../store/update';
import { coreModules } from './core-modules';
import { isIndexing, lockPath, readSummary, saveSummary, STALE_LOCK_MS } from './saved';
import { summarisePaths } from './summarise';

const REPORT_EVERY_MS = 400;
const WORK_PER_REPORT = 8;

/** The background process: it brings the index up to date, and leaves a summary each time that it knows more. */
export async function runIndexer(project: string): Promise<void> {
  const lockfilePath = lockPath(project);
  prepareStatePath(project, lockfilePath);
  // Whatever a killed run or a copy of the project has left there.
  if (existsSync(lockfilePath) && !isIndexing(project))
    rmSync(lockfilePath, { recursive: true, force: true });
  // Two indexers would only waste time, so a lock that went stale is no reason to stop.
  const release = await lock(project, { lockfilePath, stale: STALE_LOCK_MS, onCompromised: () => undefined });
  try {
    await indexAndReport(project);
  } finally {
    await release();
  }
}

async function indexAndReport(project: string): Promise<void> {
  const paths = listFiles(project).filter(isIndexable);
  const present = new Set(paths);
  const earlier = readSummary(project)?.modules.filter(({ path }) => present.has(path)) ?? [];
  const summary = summarisePaths(project, paths);
  saveSummary(project, { ...summary, modules: earlier });

  // Shards are a fair sample of the project, so the first few already show what is imported most.
  let nextReport = earlier.length > 0 ? Infinity : Date.now() + REPORT_EVERY_MS;
  const onProgress = async (entries: readonly Entry[]): Promise<void> => {
    if (!existsSync(lockPath(project))) throw new Refusal('The index was removed while it was being built.');
    const start = Date.now();
    if (start < nextReport) return;
    saveSummary(project, { ...summary, modules: await coreModules({ project, paths, entries }) });
    nextReport = Date.now() + Math.max(REPORT_EVERY_MS, WORK_PER_REPORT * (Date.now() - start));
  };
  const index = await updateIndex(project, { files: paths, backwards: true, onProgress });
  const modules = await coreModules(index);
  saveSummary(project, { ...summary, modules, finishedAt: Date.now() });
}
