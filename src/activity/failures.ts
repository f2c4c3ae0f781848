import { closeSync, constants, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Disk } from '../base/disk';
import { isRedirected, openStateFile, statePath } from '../base/state-folder';
import { safeSummary } from './metadata';

const ENDING = '.failed';

/** The last time that one of Tackle's hooks could not do its job. The agent never hears of it. */
export interface HookFailure {
  readonly script: string;
  readonly cause: string;
  readonly timeMs: number;
  readonly path: string;
}

export function recordFailure(project: string, script: string, cause: string): void {
  const file = openStateFile(
    project,
    statePath(project, script + ENDING),
    constants.O_WRONLY | constants.O_TRUNC,
  );
  try {
    writeFileSync(file, safeSummary(cause));
  } finally {
    closeSync(file);
  }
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
