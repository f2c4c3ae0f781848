import { readdirSync, readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { attempt } from './errors';
import { hasExited, processSpace } from './pid';
import { prepareStatePath, statePath } from './state-folder';

/** Where its holder cannot be seen, as in a sandbox, a lock this old was left by a process that was killed. */
const STALE_MS = 20_000;
const RETRY_MS = 50;

/** Does `work` while no other process holds the project's lock of this name. */
export async function withLock<T>(
  { project, name, timeoutMs = 3 * STALE_MS }: { project: string; name: string; timeoutMs?: number },
  work: () => T | Promise<T>,
): Promise<T> {
  const lockfilePath = statePath(project, `${name}.lock`);
  const holder = `${lockfilePath}.${process.pid}`;
  prepareStatePath(project, lockfilePath);
  breakIfAbandoned(lockfilePath);
  const retries = { retries: timeoutMs / RETRY_MS, minTimeout: RETRY_MS, maxTimeout: RETRY_MS };
  const release = await lock(lockfilePath, { lockfilePath, realpath: false, stale: STALE_MS, retries });
  try {
    for (const { path } of holdersOf(lockfilePath)) rmSync(path, { force: true });
    writeFileSync(holder, processSpace(), { flag: 'wx', mode: 0o600 });
    return await work();
  } finally {
    rmSync(holder, { force: true });
    await release();
  }
}

function breakIfAbandoned(lockfilePath: string): void {
  for (const { path, pid } of holdersOf(lockfilePath))
    attempt(() => {
      if (readFileSync(path, 'utf8') !== processSpace() || !hasExited(pid)) return;
      // Of two processes that find it so, only one can remove this file.
      unlinkSync(path);
      rmSync(lockfilePath, { recursive: true });
    });
}

function holdersOf(lockfilePath: string): { path: string; pid: number }[] {
  const [folder, prefix] = [dirname(lockfilePath), `${basename(lockfilePath)}.`];
  return readdirSync(folder)
    .filter((name) => name.startsWith(prefix))
    .map((name) => ({ path: join(folder, name), pid: Number(name.slice(prefix.length)) }));
}
