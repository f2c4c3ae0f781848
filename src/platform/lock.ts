import { lock } from 'proper-lockfile';
import { prepareStatePath, statePath } from './state-folder';

/** A lock this old was left by a process that was killed. */
const STALE_MS = 20_000;
const RETRY_MS = 50;

/** Does `work` while no other process holds the project's lock of this name. */
export async function withLock<T>(
  { project, name, timeoutMs = 3 * STALE_MS }: { project: string; name: string; timeoutMs?: number },
  work: () => T | Promise<T>,
): Promise<T> {
  const lockfilePath = statePath(project, `${name}.lock`);
  prepareStatePath(project, lockfilePath);
  const retries = { retries: timeoutMs / RETRY_MS, minTimeout: RETRY_MS, maxTimeout: RETRY_MS };
  const release = await lock(lockfilePath, { lockfilePath, realpath: false, stale: STALE_MS, retries });
  try {
    return await work();
  } finally {
    await release();
  }
}
