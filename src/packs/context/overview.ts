import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDryRun } from '../../platform/dry-run';
import { WorkingTree } from '../../platform/git/working-tree';
import { startInBackground } from '../../platform/processes/background';
import { isIndexable } from './files/kinds';
import { walk } from './files/walk';
import { renderSummary } from './summary/render';
import { isIndexing, readSummary } from './summary/saved';
import { savedOverview } from './summary/saved-overview';
import { summarisePaths, type ProjectSummary } from './summary/summarise';

const POLL_MS = 15;
/** The share of the wait that a first look at the folders may take, and the share kept back for answering. */
const QUICK_SUMMARY_SHARE = 0.2;
const RESERVE_SHARE = 0.05;
const MAX_QUICK_FILES = 5000;
/** A later summary may be that of another run, on other files. */
const MAX_RUN_MS = 60_000;

/**
 * A map of the project for the start of a session. Another process does all the indexing, and this one only
 * waits for what it reports, so that no size of project and no file can make it late.
 */
export async function overview(
  project: string,
  { waitMs, maxLength }: { waitMs: number; maxLength: number },
  tree = new WorkingTree(project),
): Promise<string> {
  const start = Date.now();
  const saved = savedOverview(project, tree, maxLength);
  if (saved.text !== undefined) return saved.text;
  let summary = readSummary(project);
  // The indexer may have finished after the last session had stopped waiting for it.
  const tookMs = (summary?.finishedAt ?? 0) - (saved.startedAt ?? Infinity);
  if (summary && tookMs >= 0 && tookMs < MAX_RUN_MS) {
    const text = renderSummary(summary, 'current', maxLength);
    saved.replace({ text });
    return text;
  }
  const indexer = isDryRun() ? { isAlive: false } : startIndexer(project);
  // One that was at work already may have looked at a file before it changed.
  const isFresh = indexer.isAlive;
  const quick = summary ? undefined : quickSummary(project, start + waitMs * QUICK_SUMMARY_SHARE);
  const isCurrent = (): boolean => (summary?.finishedAt ?? 0) >= start;
  const isWorking = (): boolean => indexer.isAlive || (!isDryRun() && isIndexing(project));
  while (!isCurrent() && isWorking() && Date.now() + POLL_MS < start + waitMs * (1 - RESERVE_SHARE)) {
    await sleep(POLL_MS);
    summary = readSummary(project);
  }
  const shown = summary ?? quick;
  const state = isCurrent() ? 'current' : isWorking() ? 'indexing' : 'unchecked';
  const text = shown ? renderSummary(shown, state, maxLength) : '';
  if (isFresh) saved.replace(state === 'current' ? { text } : { startedAt: start });
  return text;
}

export function startIndexer(project: string): { isAlive: boolean } {
  const indexer = { isAlive: !isIndexing(project) };
  if (!indexer.isAlive) return indexer;
  const ended = (): void => void (indexer.isAlive = false);
  // Started from git's hook, it outlives the index of that commit.
  startInBackground(['structure', '--index-only', resolve(project)], {
    variables: { GIT_INDEX_FILE: undefined },
  })
    .on('error', ended)
    .on('exit', ended);
  return indexer;
}

/** What the names of the files tell, for when the indexer has said nothing in time. */
function quickSummary(project: string, deadline: number): ProjectSummary {
  const paths = [];
  for (const path of walk(project, deadline)) {
    if (isIndexable(path) && paths.push(path) === MAX_QUICK_FILES) break;
  }
  return {
    ...summarisePaths(project, paths.sort()),
    isPartial: paths.length === MAX_QUICK_FILES || Date.now() > deadline,
  };
}
