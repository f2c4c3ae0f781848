import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath } from '../../scripts/lib/run.js';
import { tempFolder } from './sandbox.js';

/** A PATH with the shell's everyday tools, on a machine that has no Node. */
export function pathWithoutNode() {
  const folder = tempFolder();
  for (const name of ['cat', 'sleep', 'sh', 'bash', 'env', 'ls'])
    symlinkSync(findOnPath(name), join(folder, name));
  return folder;
}
