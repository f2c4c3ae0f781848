// The programs that the tests need from the system.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findOnPath, isExecutable, ROOT, run } from './run.js';

const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** The path of a Chromium: the one in CHROMIUM, one that is installed, or one fetched now. */
export async function chromiumPath() {
  const find = () =>
    process.env.CHROMIUM ??
    findOnPath('chromium', 'chromium-browser', 'google-chrome') ??
    [MAC_CHROME].find(isExecutable);
  const installed = find() ?? (installFromApt('chromium') ? find() : undefined);
  if (installed) return installed;
  const { chromium } = await import('playwright-core');
  if (!isExecutable(chromium.executablePath()))
    run(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium']);
  return chromium.executablePath();
}

/** The hosts' terminal UIs are tested in it. */
export function requireTmux() {
  if (!findOnPath('tmux') && !installFromApt('tmux'))
    throw new Error('The hosts suite needs tmux. Install it first.');
}

/** What to put before a command so that it has no network but loopback, where the machine allows that. */
export function offlinePrefix() {
  if (!findOnPath('ip')) installFromApt('iproute2');
  const offline = join(ROOT, 'scripts/offline');
  if (spawnSync(offline, ['true']).status === 0) return [offline];
  console.log('This machine allows no network namespace, so the network stays reachable.');
  return [];
}

/** Only as root, as in a container: nobody is asked for a password. */
export function installFromApt(...args) {
  if (process.getuid?.() !== 0 || !findOnPath('apt-get')) return false;
  console.log(`Installing ${args.at(-1)}…`);
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  run('apt-get', ['update'], options);
  run('apt-get', ['install', '-y', ...args], options);
  return true;
}
