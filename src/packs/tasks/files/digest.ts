import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { MEGABYTE } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';

/** No larger file is committed. */
export const MAX_BYTES = 20 * MEGABYTE;

/** As git would store it. Null for a file that is gone, and nothing for one that is too large or cannot be read. */
export function bytesOf(path: string): Buffer | null | undefined {
  const stats = attempt(() => lstatSync(path));
  if (!stats || stats.isDirectory()) return null;
  if (stats.isSymbolicLink()) return readlinkSync(path, 'buffer');
  return stats.isFile() && stats.size <= MAX_BYTES ? attempt(() => readFileSync(path)) : undefined;
}

export function digestOf(path: string): string {
  const bytes = bytesOf(path);
  return bytes ? createHash('sha1').update(bytes).digest('base64') : String(bytes);
}
