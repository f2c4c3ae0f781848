// Has a process of its own fire hooks, for callers that must not wait long: the editor, and a host's hooks.
import { Refusal } from '../../platform/errors';
import { startInBackground } from '../../platform/processes/background';
import type { WorkflowEvent } from './event';

export interface BackgroundJob {
  readonly project: string;
  readonly events: readonly WorkflowEvent[];
  readonly session?: string;
}

/** Says whether the work was done in time. If it was not, it goes on, also once this process has ended. */
export function fireInBackground(job: BackgroundJob, timeoutMs?: number): Promise<boolean> {
  const child = startInBackground(['hooks', 'fire'], { folder: job.project, stdin: JSON.stringify(job) });
  return new Promise((done, failed) => {
    const timer = timeoutMs === undefined ? undefined : setTimeout(done, timeoutMs, false);
    child.once('error', failed).once('exit', (code) => {
      clearTimeout(timer);
      if (code === 0) done(true);
      else failed(new Refusal('The workflow hooks could not be run. `tackle hooks list` may say why.'));
    });
  });
}
