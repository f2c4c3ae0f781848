// By default, pre-session only looks for uncommitted work. That is done in the hook: a second process would hold up each session.
import { join } from 'node:path';
import { Disk } from '../../platform/disk';
import { attempt } from '../../platform/errors';
import type { WorkingTree } from '../../platform/git/working-tree';
import { CONFIG_FILE } from '../../platform/layout';
import { redact } from '../../platform/secrets/redact';
import { readStateJson, writeStateJson } from '../../platform/state-folder';
import { SessionStore, type SessionAddress } from '../../sessions/store';
import { reportUncommitted } from './actions/verify-clean';
import { overridesIn } from './overrides';
import { saveFindings, withdrawPause } from './pending-findings';
import { recordRun } from './record-run';
import type { Settings } from './settings';
import { workflowPath } from './state';
import { formatFindings } from './wording';

const HOOK = 'pre-session';

/** When each session started. */
export const sessionStarts = new SessionStore<{ timeMs: number }>('start');

/** A hook has no time to parse the configuration, so whoever has parsed it says that it leaves pre-session as it is. */
export function noteIfPlain(project: string, disk: Disk, { config }: Settings): void {
  const stamp = configStamp(project, disk);
  if (stamp && config.faults.length === 0 && !config.hooks.has(HOOK) && !config.actions.has('verify-clean'))
    attempt(() => writeStateJson(project, workflowPath(project, 'plain-start.json'), stamp));
}

export function isPlainStart(project: string): boolean {
  const stamp = configStamp(project, new Disk());
  const isPlain = !stamp || stamp === readStateJson(workflowPath(project, 'plain-start.json'));
  return isPlain && !overridesIn(project).has(HOOK);
}

export async function runPlainStart(address: SessionAddress, tree: WorkingTree): Promise<void> {
  const { project, key: session } = address;
  const [time, started] = [new Date().toISOString(), Date.now()];
  sessionStarts.write(address, { timeMs: Date.now() });
  withdrawPause(project, HOOK);
  const outcome = reportUncommitted(tree.status?.dirty);
  const durationMs = Date.now() - started;
  const actions = [{ ...outcome, message: redact(outcome.message ?? ''), name: 'verify-clean', durationMs }];
  const run = { time, hook: HOOK, status: outcome.status, durationMs, session, actions } as const;
  const text = formatFindings(run);
  if (text) saveFindings(project, { text, session });
  await recordRun(project, run);
}

function configStamp(project: string, disk: Disk): string | undefined {
  const stats = disk.stat(join(project, CONFIG_FILE));
  return stats && `${stats.size} ${stats.mtimeMs}`;
}
