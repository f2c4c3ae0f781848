import type { Envelope } from '../../hosts/envelope';
import { briefing } from '../../packs/tasks/session/briefing';
import { reminder } from '../../packs/tasks/session/reminder';
import { pruneLogs as prune } from '../../sessions/prune';
import { boardOf } from './board';
import { withHeartbeat } from './heartbeat';
import { hasPack, inPack, survive } from './script';
import * as taskFiles from './task-store';
import { treeOf } from './tree';

export const pruneLogs: typeof prune = (event, limits) => survive(() => prune(event, limits));
export const taskBriefing = inPack('tasks', async (event: Envelope) =>
  briefing(await withHeartbeat(event), taskFiles),
);
export const taskReminder = inPack('tasks', (event: Envelope) =>
  reminder(event, {
    taskFiles,
    board: boardOf(event),
    tree: hasPack('activity') ? undefined : treeOf(event),
  }),
);
