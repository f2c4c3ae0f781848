// A real collection of skills and agents, for benchmarks. None of its code is run.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, npm } from './run.js';

const [NAME, VERSION] = ['ecc-universal', '2.0.0'];

export const COLLECTION = join(CACHE, `${NAME}-${VERSION}.tgz`);

export function fetchCollection() {
  if (existsSync(COLLECTION)) return;
  mkdirSync(CACHE, { recursive: true });
  npm(['pack', '--ignore-scripts', '--silent', `${NAME}@${VERSION}`], { cwd: CACHE });
}
