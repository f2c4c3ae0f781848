// One line for each run of a workflow hook. It holds no command's output, and its words are redacted.
import * as z from 'zod/mini';
import type { Disk } from '../../platform/disk';
import { jsonValue } from '../../formats/json';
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

/** The run that paused the workflow, unless a task has been started or its hook has run again since. */
export function pauseIn(history: readonly Run[]): Run | undefined {
  const index = history.findIndex(({ status }) => status === 'failed');
  const isOver = history
    .slice(0, index)
    .some(({ hook }) => ['pre-task', 'post-task', history[index]?.hook].includes(hook));
  return isOver ? undefined : history[index];
}
