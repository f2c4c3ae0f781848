import type { Envelope } from '../../hosts/envelope';
import { suggestion, takeReminder } from '../../packs/tasks/session/suggestion';
import { withHeartbeat } from './heartbeat';
import * as taskFiles from './task-store';

export const taskSuggestion = async (event: Envelope): Promise<string> =>
  suggestion(await withHeartbeat(event), taskFiles);
export const lastTaskReminder = (event: Envelope): string => takeReminder(event, taskFiles);
