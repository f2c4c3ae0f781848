import { setTimeout as sleep } from 'node:timers/promises';

/** Only a test that fails waits this long, so it is set far above what a busy machine needs. */
export const WAIT_MS = 100_000;

/** Runs `check` until it stops throwing, and returns what it returns. */
export async function eventually(check, timeoutMs = WAIT_MS) {
  for (const deadline = Date.now() + timeoutMs; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
