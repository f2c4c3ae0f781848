import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** The files with this ending in and below a folder. None, if it cannot be read. */
export async function filesBelow(folder: string, ending: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  return names.filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
}
