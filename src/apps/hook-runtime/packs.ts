import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../platform/errors';
import { LOCK_FILE } from '../../platform/layout';
import { asFields, asList, type Fields } from '../../platform/unknown';
import type { Envelope } from '../../hosts/envelope';

let lock: Fields | undefined;

/** Some scripts serve two packs. This makes a function do nothing where its own is not installed. */
export function inPack<Rest extends unknown[], T>(
  pack: string,
  action: (event: Envelope, ...rest: Rest) => T,
): (event: Envelope, ...rest: Rest) => T | undefined {
  return (event, ...rest) => (hasPack(event.projectPath, pack) ? action(event, ...rest) : undefined);
}

function hasPack(project: string, pack: string): boolean {
  const packs = asList(lockOf(project).packs);
  // A lock that is gone, or in the middle of a merge, switches nothing off.
  return packs.length === 0 || packs.includes(pack);
}

export function lockOf(project: string): Fields {
  return (lock ??= asFields(
    attempt((): unknown => JSON.parse(readFileSync(join(project, LOCK_FILE), 'utf8').trim())),
  ));
}
