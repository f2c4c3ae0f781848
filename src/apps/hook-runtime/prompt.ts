// The bundle that prompt-submit.cjs loads. docs/reference/hook-scripts.md describes these functions to users.
import type { Envelope } from '../../hosts/envelope';
import { suggestion, takeReminder } from '../../packs/tasks/session/suggestion';
import { loadSlowParts } from './slow-parts';

export { handle, observe, replace } from './handle';

export const taskSuggestion = (event: Envelope): Promise<string> => suggestion(event, loadSlowParts);
export const lastTaskReminder = (event: Envelope): string => takeReminder(event, loadSlowParts);
