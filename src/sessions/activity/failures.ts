import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Disk } from '../../platform/disk';
import { messageOf } from '../../platform/errors';
import { isRedirected, statePath, writeStateFile } from '../../platform/state-folder';
import { asFields, asText } from '../../platform/unknown';
import { safeSummary } from './metadata';

const ENDING = '.failed';

/** The last time that one of Tackle's hooks could not do its job. The agent never hears of it. */
export interface HookFailure {
  readonly script: string;
  readonly cause: string;
  readonly timeMs: number;
  readonly path: string;
}

export function recordFailure(project: string, script: string, error: unknown): void {
  writeStateFile(project, statePath(project, script + ENDING), safeSummary(causeOf(error)));
}

/** An error from an edited script may quote a command's output, so only messages of known kinds are kept. */
function causeOf(error: unknown): string {
  const { code, name } = asFields(error);
  if (name === 'Refusal' || error instanceof ReferenceError || error instanceof TypeError)
    return messageOf(error);
  return `It threw ${asText(code) ?? asText(name) ?? 'something'}.`;
}

export function listFailures(project: string, disk: Disk): HookFailure[] {
  return disk
    .list(statePath(project))
    .filter((name) => name.endsWith(ENDING))
    .map((name) => join(statePath(project), name))
    .filter((path) => !isRedirected(project, path))
    .map((path) => ({
      path,
      script: basename(path, ENDING),
      // A full disk still has room for an empty file.
      cause: safeSummary(disk.readText(path)?.text ?? '') || 'The disk was full.',
      timeMs: disk.stat(path)?.mtimeMs ?? 0,
    }));
}

export function dismissFailure({ path }: HookFailure): void {
  rmSync(path, { force: true });
}
