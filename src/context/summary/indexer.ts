import { posix } from 'node:path';
import { lock } from 'proper-lockfile';
import { prepareStatePath } from '../../base/state-folder';
import { isExample, isIndexable, isTest } from '../files/kinds';
import { listFiles } from '../files/list';
import { readBytes } from '../files/read';
import { dependents, importsIn } from '../graph/imports';
import { grouped } from '../grouped';
import { termsOf } from '../search/terms';
import { entryOf, type Entry } from '../store/entry';
import { updateIndex, type Index } from '../store/update';
import { lockPath, readSummary, saveSummary, STALE_LOCK_MS } from './saved';
import { summarisePaths, type CoreModule } from './summarise';

const MAX_MODULES = 12;
const MAX_EXPORTS = 6;
const MAX_SAMPLED = 50;
const FIRST_REPORT_MS = 400;

/** The background process: it brings the index up to date, and leaves a summary each time that it knows more. */
export async function runIndexer(project: string): Promise<void> {
  const lockfilePath = lockPath(project);
  prepareStatePath(project, lockfilePath);
  // Two indexers would only waste time, so losing the lock is no reason to stop.
  const release = await lock(project, { lockfilePath, stale: STALE_LOCK_MS, onCompromised: () => undefined });
  try {
    await indexAndReport(project);
  } finally {
    await release();
  }
}

async function indexAndReport(project: string): Promise<void> {
  const start = Date.now();
  const paths = listFiles(project).filter(isIndexable);
  const present = new Set(paths);
  const earlier = readSummary(project)?.modules.filter(({ path }) => present.has(path)) ?? [];
  const summary = summarisePaths(project, paths);
  saveSummary(project, { ...summary, modules: earlier });

  // Shards are a fair sample of the project, so the first few already show what is imported most.
  let nextReportMs = earlier.length > 0 ? Infinity : FIRST_REPORT_MS;
  const onProgress = async (entries: readonly Entry[]): Promise<void> => {
    if (Date.now() - start < nextReportMs) return;
    saveSummary(project, { ...summary, modules: await coreModules({ project, paths, entries }) });
    nextReportMs = 3 * (Date.now() - start);
  };
  const index = await updateIndex(project, { files: paths, backwards: true, onProgress });
  const modules = await coreModules(index);
  saveSummary(project, { ...summary, modules, finishedAt: Date.now() });
}

async function coreModules(index: Index): Promise<CoreModule[]> {
  const imports = importsIn(index);
  const counts = dependents(imports);
  const entries = new Map(index.entries.map((entry) => [entry.path, entry]));
  const candidates = [...counts.keys()].filter((path) => !isTest(path) && !isExample(path)).sort();
  // Go and C# import a folder as a whole.
  const modules = [
    ...grouped(candidates, (path) => [/\.(?:go|cs)$/.test(path) ? `${posix.dirname(path)}/` : path]),
  ]
    .map(([path, files]) => ({ path, files, dependents: counts.get(files[0] ?? '') ?? 0 }))
    .sort((a, b) => b.dependents - a.dependents)
    .slice(0, MAX_MODULES);
  return Promise.all(
    modules.map(async ({ files, ...module }) => {
      const own = await Promise.all(
        files.map(async (path) => entries.get(path) ?? entryOf(path, readBytes(index.project, path))),
      );
      const users = index.entries
        .filter(({ path }) => imports.get(path)?.has(files[0] ?? ''))
        .slice(0, MAX_SAMPLED);
      return {
        ...module,
        exports: mostUsed(
          own.flatMap((entry) => entry?.exports ?? []),
          users,
        ),
      };
    }),
  );
}

function mostUsed(names: readonly string[], users: readonly Entry[]): string[] {
  return [...new Set(names)]
    .map((name) => {
      const term = ` ${termsOf(name).at(-1) ?? ''}:`;
      return { name, uses: users.filter(({ terms }) => terms.includes(term)).length };
    })
    .sort((a, b) => b.uses - a.uses)
    .slice(0, MAX_EXPORTS)
    .map(({ name }) => name);
}
