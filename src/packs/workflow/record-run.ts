// Writes the history. A session's start loads it, and so it is apart from what reads the history.
import { constants, readFileSync, statSync } from 'node:fs';
import { MEGABYTE } from '../../platform/disk';
import { attempt } from '../../platform/errors';
import { withLock } from '../../platform/lock';
import { redactedLine } from '../../platform/secrets/redact';
import { replaceStateFile, writeStateFile } from '../../platform/state-folder';
import type { Run } from './history';
import { workflowPath } from './state';

const MAX_LENGTH = MEGABYTE / 2;
const MAX_MESSAGE = 1000;

export function historyPath(project: string): string {
  return workflowPath(project, 'history.jsonl');
}

export async function recordRun(project: string, { task, message, actions, ...rest }: Run): Promise<void> {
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
  const read = (): string => attempt(() => (statSync(path).isFile() ? readFileSync(path, 'utf8') : '')) ?? '';
  // A line that a crash has torn must not take this one with it.
  const addedTo = (text: string): string => `${/[^\n]/.test(text.slice(-1)) ? '\n' : ''}${line}\n`;
  const add = (text: string): void => {
    if (text.length < MAX_LENGTH) return writeStateFile(project, path, addedTo(text), constants.O_APPEND);
    const kept = text.slice(text.indexOf('\n', text.length - MAX_LENGTH / 2) + 1);
    replaceStateFile(project, path, kept + addedTo(text));
  };
  const before = read();
  // An append is atomic. Only a file that is due to be cut needs the lock.
  if (before.length < MAX_LENGTH) add(before);
  else await withLock({ project, name: 'workflow/history' }, () => add(read()));
}

function safe(text: string | undefined): string | undefined {
  return text && redactedLine(text, MAX_MESSAGE);
}
