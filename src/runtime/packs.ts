import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/errors';
import { LOCK_FILE } from '../base/layout';
import { asFields, asList } from '../base/unknown';
import type { Envelope } from '../hosts/envelope';

let packs: readonly unknown[] | undefined;

/** Some scripts serve two packs. This makes a function do nothing where its own is not installed. */
export function inPack<T>(pack: string, action: (event: Envelope) => T): (event: Envelope) => T | undefined {
  return (event) => {
    const lock = (): unknown => JSON.parse(readFileSync(join(event.projectPath, LOCK_FILE), 'utf8').trim());
    packs ??= asList(asFields(attempt(lock)).packs);
    // A lock that is gone, or in the middle of a merge, switches nothing off.
    return packs.length === 0 || packs.includes(pack) ? action(event) : undefined;
  };
}
