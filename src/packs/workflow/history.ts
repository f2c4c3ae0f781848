// One line for each run of a workflow hook. It holds no command's output, and its words are redacted.
import * as z from 'zod/mini';
import { jsonValue } from '../../formats/json';
import type { Disk } from '../../platform/disk';
import type { Board } from '../tasks/board';
import { historyPath } from './record-run';

const status = z.enum(['success', 'warning', 'failed', 'skipped']);
const actionRun = z.object({
  name: z.string(),
  status,
  durationMs: z.number(),
  message: z.optional(z.string()),
  isRoutine: z.optional(z.boolean()),
});
const run = z.object({
  time: z.iso.datetime(),
  hook: z.string(),
  /** `failed` is a critical failure. Any other makes it `warning`. */
  status,
  durationMs: z.number(),
  task: z.optional(z.object({ id: z.string(), title: z.string() })),
  /** The task that a failed run has paused. */
  on: z.optional(z.string()),
  session: z.optional(z.string()),
  /** Why it paused, or why its actions could not run. */
  message: z.optional(z.string()),
  actions: z.array(actionRun),
});

export type RunStatus = z.infer<typeof status>;
export type ActionRun = z.infer<typeof actionRun>;
export type Run = z.infer<typeof run>;

/** The newest first, by when they began. A run is written when it ends, which is after those inside it. */
export function readHistory(project: string, disk: Disk, most = Infinity): Run[] {
  const lines = (disk.readText(historyPath(project))?.text ?? '').trimEnd().split('\n');
  return lines
    .slice(-most)
    .flatMap((line) => run.safeParse(jsonValue(line)).data ?? [])
    .reverse()
    .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

/** The failed runs whose cause is still there: nothing has run in their place, and their task is not done, freed or deleted. */
export function pausesIn(history: readonly Run[], board: Board): Run[] {
  return history.filter(({ status, hook, task, on = task?.id }, index) => {
    if (status !== 'failed' || (on && !/in_progress|blocked/.test(board.find(on)?.status ?? '')))
      return false;
    return !history
      .slice(0, index)
      .some(
        (later) =>
          (later.hook === hook && later.task?.id === task?.id) ||
          (later.hook === 'post-task' && on && later.task?.id === on),
      );
  });
}
