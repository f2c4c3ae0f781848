// Has a process of its own fire hooks, for callers that must not wait long: the editor, and a host's hooks.
import { spawn } from 'node:child_process';
import { Refusal } from '../../platform/errors';
import type { WorkflowEvent } from './event';

export interface BackgroundJob {
  readonly project: string;
  readonly events: readonly WorkflowEvent[];
  readonly session?: string;
}

/**
 * `cli` is the bundle of the `tackle` command. The promise says whether the work was done in time. If it was not,
 * it goes on, also once this process has ended.
 */
export function fireInBackground(cli: string, order: BackgroundJob, timeoutMs?: number): Promise<boolean> {
  const child = spawn(process.execPath, [cli, 'hooks', 'fire'], {
    cwd: order.project,
    // In the editor, `execPath` is Electron.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  child.stdin.on('error', () => undefined).end(JSON.stringify(order));
  child.unref();
  return new Promise((done, failed) => {
    const timer = timeoutMs === undefined ? undefined : setTimeout(done, timeoutMs, false);
    child.once('error', failed).once('exit', (code) => {
      clearTimeout(timer);
      if (code === 0) done(true);
      else failed(new Refusal('The workflow hooks could not be run. `tackle hooks list` may say why.'));
    });
  });
}
