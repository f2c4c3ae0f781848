import { existsSync, rmSync } from 'node:fs';
import { lock } from 'proper-lockfile';
import { Refusal } from '../../../platform/errors';
import { prepareStatePath } from '../../../platform/state-folder';
import { isIndexable } from '../files/kinds';
import { listFiles } from '../files/list';
import { updateSearchIndex } from '../search/documents';
import { updateIndex } from '../store/update';
import { writeStructure } from '../structure';
import { coreModules, likelyCoreModules } from './core-modules';
import { isIndexing, lockPath, readSummary, saveSummary, STALE_LOCK_MS } from './saved';
import { summarisePaths } from './summarise';

/** More files than this are worth a guess before the index is done. */
const QUICKLY_INDEXED = 50;

/** The background process: it brings the index up to date, and leaves a summary each time that it knows more. */
export async function runIndexer(project: string, keepsStructure: boolean): Promise<void> {
  const lockfilePath = lockPath(project);
  prepareStatePath(project, lockfilePath);
  // Whatever a killed run or a copy of the project has left there.
  if (existsSync(lockfilePath) && !isIndexing(project))
    rmSync(lockfilePath, { recursive: true, force: true });
  // Two indexers would only waste time, so a lock that went stale is no reason to stop.
  const release = await lock(project, { lockfilePath, stale: STALE_LOCK_MS, onCompromised: () => undefined });
  try {
    await indexAndReport(project, keepsStructure);
  } finally {
    await release();
  }
}

async function indexAndReport(project: string, keepsStructure: boolean): Promise<void> {
  const paths = listFiles(project).filter(isIndexable);
  const present = new Set(paths);
  const earlier = readSummary(project)?.modules.filter(({ path }) => present.has(path)) ?? [];
  const summary = summarisePaths(project, paths);
  saveSummary(project, { ...summary, modules: earlier });
  if (earlier.length === 0 && paths.length > QUICKLY_INDEXED)
    saveSummary(project, { ...summary, modules: likelyCoreModules(project, paths) });

  const onProgress = (): void => {
    if (!existsSync(lockPath(project))) throw new Refusal('The index was removed while it was being built.');
  };
  const index = await updateIndex(project, { files: paths, backwards: true, onProgress });
  const modules = coreModules(index);
  // The overview is worth having even where that file cannot be written.
  if (keepsStructure) await writeStructure(project, index).catch(() => undefined);
  saveSummary(project, { ...summary, modules });
  await updateSearchIndex(project, { files: paths, backwards: true, onProgress });
  saveSummary(project, { ...summary, modules, finishedAt: Date.now() });
}
