import { join } from 'node:path';
import { npm, ROOT } from './run.js';

/** Installs a folder's pinned packages, unless they are there. None of them needs its install script. */
export function installPackages(folder = '.') {
  const cwd = join(ROOT, folder);
  try {
    npm(['ls', '--include=dev'], { cwd, stdio: 'ignore' });
  } catch {
    npm(['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], { cwd });
  }
}
