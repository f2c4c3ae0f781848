import { readdirSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt } from './errors';

/** The files with this ending in and below a folder. None, if it cannot be read. */
export async function filesBelow(folder: string, ending: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  return names.filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
}

/** The paths in a folder whose names match. */
export function filesMatching(folder: string, pattern: RegExp): string[] {
  return (attempt(() => readdirSync(folder)) ?? [])
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
}
