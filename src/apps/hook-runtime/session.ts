// The bundle that session-start.cjs and stop.cjs load. docs/reference/hook-scripts.md describes these functions to users.
import { pruneLogs as prune } from '../../sessions/prune';
import { record as recordAlways } from '../../sessions/activity/record';
import { briefing } from '../../packs/tasks/session/briefing';
import { reminder } from '../../packs/tasks/session/reminder';
import { survive } from './handle';
import { inPack } from './packs';
import { loadSlowParts } from './slow-parts';

export { handle, observe, replace } from './handle';

export const record = inPack('activity', (event) => survive(() => recordAlways(event)));
export const pruneLogs: typeof prune = (event, limits) => survive(() => prune(event, limits));
export const taskBriefing = inPack('tasks', (event) => briefing(event, loadSlowParts));
export const taskReminder = inPack('tasks', (event) => reminder(event, loadSlowParts));
