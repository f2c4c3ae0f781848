import { spawn, type ChildProcess } from 'node:child_process';
import { CLI, DIST } from '../dist';
import type { Variables } from '../environment';

interface Options {
  readonly folder?: string;
  readonly stdin?: string;
  /** Besides this process's own. */
  readonly variables?: Variables;
}

/** Starts `tackle`. It outlives this process and holds none of its pipes, so that the host waits for nothing. */
export function startInBackground(
  args: readonly string[],
  { folder = DIST, stdin, variables }: Options,
): ChildProcess {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd: folder,
    // In the editor, `execPath` is Electron.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...variables },
    stdio: [stdin === undefined ? 'ignore' : 'pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  child.stdin?.on('error', () => undefined).end(stdin);
  child.unref();
  return child;
}
