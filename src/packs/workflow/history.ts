// One line for each run of a workflow hook. It holds no command's output, and its words are redacted.
import { constants } from 'node:fs';
import * as z from 'zod/mini';
import { Disk, MEGABYTE } from '../../platform/disk';
import { jsonValue } from '../../formats/json';
import { redactedLine } from '../../platform/secrets/redact';
import { replaceStateFile, writeStateFile } from '../../platform/state-folder';
import { withLock } from '../../platform/lock';
import { workflowPath } from './state';

const MAX_LENGTH = MEGABYTE / 2;
const MAX_MESSAGE = 1000;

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

export function historyPath(project: string): string {
  return workflowPath(project, 'history.jsonl');
}

/** The newest first, by when they began. A run is written when it ends, which is after those inside it. */
export function readHistory(project: string, disk: Disk, most = Infinity): Run[] {
  const lines = (disk.readText(historyPath(project))?.text ?? '').trimEnd().split('\n');
  return lines
    .slice(-most)
    .flatMap((line) => run.safeParse(jsonValue(line)).data ?? [])
    .reverse()
    .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

export function recordRun(project: string, { task, message, actions, ...rest }: Run): Promise<void> {
  const line = JSON.stringify({
    ...rest,
    task: task && { id: task.id, title: safe(task.title) },
    message: safe(message),
    actions: actions.map(({ name, status, durationMs, message, isRoutine }) => ({
      name,
      status,
      durationMs,
      message: safe(message),
      isRoutine,
    })),
  });
  const path = historyPath(project);
  return withLock({ project, name: 'workflow/history' }, () => {
    const text = new Disk().readText(path)?.text ?? '';
    // A line that a crash has torn must not take this one with it.
    const added = `${/[^\n]/.test(text.slice(-1)) ? '\n' : ''}${line}\n`;
    if (text.length < MAX_LENGTH) return writeStateFile(project, path, added, constants.O_APPEND);
    replaceStateFile(project, path, text.slice(text.indexOf('\n', text.length - MAX_LENGTH / 2) + 1) + added);
  });
}

/** The run that paused the workflow, unless a task has been started or its hook has run again since. */
export function pauseIn(history: readonly Run[]): Run | undefined {
  const index = history.findIndex(({ status }) => status === 'failed');
  const isOver = history
    .slice(0, index)
    .some(({ hook }) => ['pre-task', 'post-task', history[index]?.hook].includes(hook));
  return isOver ? undefined : history[index];
}

function safe(text: string | undefined): string | undefined {
  return text && redactedLine(text, MAX_MESSAGE);
}
