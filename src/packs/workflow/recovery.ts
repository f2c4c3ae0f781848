// Mends what a killed process has left half done.
import { unlinkSync } from 'node:fs';
import type { ProjectContext } from '../../hosts/host';
import { attempt } from '../../platform/errors';
import { writeStateJson } from '../../platform/state-folder';
import { currentBoard } from '../tasks/read';
import { changeTasks } from '../tasks/transaction';
import { resolveTasks } from './chain';
import { mendIndex } from './commit/make';
import { journalsIn } from './journal';
import { saveFindings } from './pending-findings';
import { reopening } from './queue';
import { recordRun } from './record-run';
import { formatPause } from './wording';

const KILLED = 'Its process was killed, so it has not passed, and the task is open again.';
/** Git may go on without the process that started it, for as long as its hooks take. */
const GIT_GOES_ON_MS = 10 * 60 * 1000;

/** Returns what the user should hear of it. */
export async function recoverKilled({ project, environment }: ProjectContext): Promise<string[]> {
  const said: string[] = [];
  for (const { path, isAbandoned, ...entry } of journalsIn(project)) {
    // Of two processes, only one can remove the file.
    if (!isAbandoned || !attempt(() => (unlinkSync(path), true))) continue;
    const { events, commit } = entry;
    const index = commit && (await mendIndex(commit, environment.variables));
    const [isMade, mended] = [index !== undefined && index !== 'no commit', index === 'mended'];
    if (commit && (index === 'locked' || (!isMade && Date.now() - commit.timeMs < GIT_GOES_ON_MS)))
      writeStateJson(project, path, { ...entry, events: [], pid: 0 });
    if (mended) said.push(`Git's index has now caught up with the commit of ${commit?.task ?? ''}.`);
    const [event] = events;
    const task = event && !isMade ? resolveTasks(event, currentBoard(project)).task : undefined;
    if (!event || task?.status !== 'done') continue;
    await changeTasks(project, reopening(events, task.id));
    const { id, title } = task;
    const time = new Date().toISOString();
    const run = {
      time,
      hook: event.hook,
      task: { id, title },
      on: id,
      message: KILLED,
      durationMs: 0,
      actions: [],
    };
    await recordRun(project, { ...run, status: 'failed' });
    saveFindings(project, { text: formatPause({ ...run, status: 'failed' }), pausedOn: id });
    said.push(`The ${event.hook} hook of ${id} did not finish. ${KILLED}`);
  }
  return said;
}

/** For git's pre-commit hook, whose index may be one for that commit alone. */
export async function mendIndexOfCommit({ project, environment }: ProjectContext): Promise<void> {
  for (const { commit, isAbandoned } of journalsIn(project))
    if (commit && isAbandoned) await mendIndex(commit, environment.variables);
}
