import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from './errors';

/** The paths in a folder whose names match. */
export function filesMatching(folder: string, pattern: RegExp): string[] {
  return (attempt(() => readdirSync(folder)) ?? [])
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
}
