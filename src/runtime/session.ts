// The bundle that the hooks of sessions, prompts and turns load. docs/components.md describes these functions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { record as recordAlways } from '../activity/record';
import { attempt } from '../base/errors';
import { LOCK_FILE } from '../base/layout';
import { asFields, asList } from '../base/unknown';
import type { Envelope } from '../hosts/envelope';
import { briefing } from '../tasks/session/briefing';
import { reminder } from '../tasks/session/reminder';
import type { SlowParts } from '../tasks/session/store';
import { suggestion, takeReminder } from '../tasks/session/suggestion';
import { survive } from './handle';

export { pruneLogs } from '../activity/prune';
export { handle, observe, replace } from './handle';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- A bundle of its own, loaded only when needed.
const slow = (): SlowParts => require('./task-store.cjs') as SlowParts;

// These scripts serve more than one pack, and each function does nothing where its own is not installed.
export const record = inPack('activity', (event) => survive(() => recordAlways(event)));
export const taskBriefing = inPack('tasks', (event) => briefing(event, slow));
export const taskSuggestion = inPack('tasks', (event) => suggestion(event, slow));
export const taskReminder = inPack('tasks', (event) => reminder(event, slow));
export const lastTaskReminder = inPack('tasks', takeReminder);

let packs: readonly unknown[] | undefined;

function inPack<T>(pack: string, action: (event: Envelope) => T): (event: Envelope) => T | undefined {
  return (event) => {
    const lock = (): unknown => JSON.parse(readFileSync(join(event.projectPath, LOCK_FILE), 'utf8').trim());
    packs ??= asList(asFields(attempt(lock)).packs);
    // A lock that is gone, or in the middle of a merge, switches nothing off.
    return packs.length === 0 || packs.includes(pack) ? action(event) : undefined;
  };
}
