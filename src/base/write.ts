import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { destination } from './paths';

/** Replaces a file in one step. A link stays a link, and the file keeps its mode and owner. */
export function writeAtomically(path: string, content: Buffer | string, mode?: number): void {
  const target = destination(path);
  mkdirSync(dirname(target), { recursive: true });
  writeFileAtomic.sync(target, content, { mode });
}
