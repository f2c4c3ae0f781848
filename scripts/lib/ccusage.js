// The tool that the benchmark of listing sessions measures Tackle against.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, npm } from './run.js';

export const CCUSAGE_VERSION = '20.0.24';
const FOLDER = join(CACHE, `ccusage-${CCUSAGE_VERSION}`);
/** A script for Node, which starts a native program. */
export const CCUSAGE = join(FOLDER, 'node_modules/ccusage/src/cli.js');

export function installCcusage() {
  if (existsSync(CCUSAGE)) return;
  mkdirSync(FOLDER, { recursive: true });
  npm(['install', '--ignore-scripts', '--silent', '--prefix', FOLDER, `ccusage@${CCUSAGE_VERSION}`]);
}
