import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Downloads live here, so that they survive `npm ci`. */
export const CACHE = join(ROOT, '.cache');

/** Runs a program with its output shown, and throws if it fails. */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed.`, { cause: error });
}

export function npm(args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  run('npm', args, { shell: process.platform === 'win32', ...options });
}

/** These scripts run before any package is installed, so they look programs up themselves. */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
