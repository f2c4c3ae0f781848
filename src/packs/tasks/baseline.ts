// How this checkout stood when a task was started. It outlasts the task, for its commit and for going back.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../platform/errors';
import { readStateJson, statePath, writeStateJson } from '../../platform/state-folder';
import { asFields, asList, asNumber, asText } from '../../platform/unknown';
import { committedSince } from '../../platform/git/status';
import type { WorkingTree } from '../../platform/git/working-tree';
import type { Task } from './task';

const MAX_TASKS = 200;

export interface TaskBaseline {
  readonly id: string;
  /** Of the first start. */
  readonly timeMs: number;
  /** Unset without git, and before its first commit. */
  readonly commit?: string;
  /** The files that held changes which are not the task's. Unset, where git could not say. */
  readonly foreign?: readonly string[];
  /** What those files are known by once they are moved. */
  readonly identities: readonly string[];
}

export function baselineOf(project: string, { id }: Task): TaskBaseline | undefined {
  return originsIn(project).find((origin) => origin.id === id);
}

/** The task's files that held other changes before. With no record of its start here, none is known to be its own. */
export function foreignAmong(
  project: string,
  { files }: Task,
  origin: TaskBaseline | undefined,
): Set<string> {
  const [paths, identities] = [new Set(origin?.foreign ?? files), new Set(origin?.identities)];
  return new Set(files.filter((path) => paths.has(path) || identities.has(identityOf(project, path) ?? '')));
}

/** A new file may get the inode of a deleted one, but not its time of birth. */
function identityOf(project: string, path: string): string | undefined {
  const stats = attempt(() => lstatSync(join(project, path)));
  return stats && `${stats.ino} ${stats.birthtimeMs || stats.mtimeMs}`;
}

/** What a task left uncommitted is still its own when it is started again. */
export function saveBaselines(project: string, begun: readonly Task[], tree: WorkingTree): void {
  if (begun.length === 0) return;
  const { timeMs, head, files } = tree.snapshot();
  const origins = new Map(originsIn(project).map((origin) => [origin.id, origin]));
  for (const task of begun.slice(-MAX_TASKS)) {
    const first = origins.get(task.id);
    const lost = new Set(
      first && [
        ...foreignAmong(project, task, first),
        ...committedSince(project, first.commit ?? '', first.timeMs),
      ],
    );
    const own = new Set(first && task.files.filter((path) => !lost.has(path)));
    const foreign = head ? files.map(([path]) => path).filter((path) => !own.has(path)) : undefined;
    const identities = foreign?.flatMap((path) => identityOf(project, path) ?? []) ?? [];
    origins.delete(task.id);
    origins.set(task.id, { id: task.id, timeMs, commit: head, ...first, foreign, identities });
  }
  writeStateJson(project, fileIn(project), [...origins.values()].slice(-MAX_TASKS));
}

function originsIn(project: string): TaskBaseline[] {
  return asList(readStateJson(fileIn(project)))
    .map(asFields)
    .map(({ id, timeMs, commit, foreign, identities }) => ({
      id: asText(id) ?? '',
      timeMs: asNumber(timeMs) ?? 0,
      commit: /^[\da-f]+$/.exec(asText(commit) ?? '')?.[0],
      foreign: Array.isArray(foreign) ? foreign.map(String) : undefined,
      identities: asList(identities).map(String),
    }));
}

function fileIn(project: string): string {
  return statePath(project, 'task-origins.json');
}
