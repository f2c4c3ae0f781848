// The script that is running: its project, and where its failures go.
import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { currentEnvironment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { LOCK_FILE } from '../../platform/layout';
import { asFields, asList, type Fields } from '../../platform/unknown';
import { recordFailure } from '../../sessions/activity/failures';

// Unlike `__filename`, this is the path as the host named it, with no link resolved.
const [, script = '', namedHost, namedProject] = process.argv;
export { namedHost };
export const scriptName = basename(script);
// The plugin runs the runtime's own copy of a script, and so names the project.
export const projectPath = namedProject ?? resolve(script, '../../..');
/** The bundle that this copy of the code is in. */
export const BUNDLE = basename(__filename, '.cjs');
/** The session id of the doctor's probe, which must leave no trace. */
export const probe = currentEnvironment().variables.TACKLE_PROBE;

export function noteFailure(error: unknown): undefined {
  noteFailureOf(scriptName, error);
}

export function noteFailureOf(name: string, error: unknown): undefined {
  if (!probe) attempt(() => recordFailure(projectPath, name, error));
}

/** Notes a failure of `action` and goes on, so that one job of a hook does not cost it the others. */
export function survive(action: () => void): void {
  try {
    action();
  } catch (error) {
    noteFailure(error);
  }
}

/** Some scripts serve two packs. This makes a function do nothing where its own is not installed. */
export function inPack<Args extends unknown[], T>(
  pack: string,
  action: (...args: Args) => T,
): (...args: Args) => T | undefined {
  return (...args) => (hasPack(pack) ? action(...args) : undefined);
}

export function hasPack(pack: string): boolean {
  const packs = asList(readLockFields().packs);
  // A lock that is gone, or in the middle of a merge, switches nothing off.
  return packs.length === 0 || packs.includes(pack);
}

let lock: Fields | undefined;

export function readLockFields(): Fields {
  return (lock ??= asFields(
    attempt((): unknown => JSON.parse(readFileSync(join(projectPath, LOCK_FILE), 'utf8').trim())),
  ));
}
