// Which files change while a task is in progress. What that is measured from is this machine's own state.
import { readStateJson, removeStateFile, statePath, writeStateJson } from '../base/state-folder';
import { asList } from '../base/unknown';
import type { Snapshot, WorkingTree } from '../changes/working-tree';
import type { Board } from './board';
import { setCurrentTask } from './current';
import type { Task } from './task';

interface Tracked {
  readonly id: string;
  readonly since: Snapshot;
}

/** The files that tasks have yet to record, for those that have any. */
export function unrecordedFiles(project: string, board: Board, tree: WorkingTree): Map<Task, string[]> {
  const pairs = trackedIn(project).flatMap(({ id, since }): [Task, string[]][] => {
    const task = board.find(id);
    const recorded = new Set(task?.files);
    return task ? [[task, tree.changedSince(since).filter((path) => !recorded.has(path))]] : [];
  });
  return new Map(pairs.filter(([, files]) => files.length > 0));
}

/** Whether a task has begun or ended with no command to notice it, as by a hand edit or a checkout. */
export function isTrackingStale(project: string, board: Board): boolean {
  const ids = (list: readonly { id: string }[]): string =>
    list
      .map(({ id }) => id)
      .sort()
      .join();
  return ids(trackedIn(project)) !== ids(board.work('in_progress'));
}

/** Follows just the tasks that are in progress. Those that have ended must have recorded their files by now. */
export function track(project: string, board: Board, tree: WorkingTree): void {
  const active = board.work('in_progress');
  const kept = trackedIn(project).filter(({ id }) => active.some((task) => task.id === id));
  const begun = active.filter((task) => !kept.some(({ id }) => task.id === id));
  const since = begun.length > 0 ? tree.snapshot() : undefined;
  const tracked = since ? [...kept, ...begun.map(({ id }) => ({ id, since }))] : kept;
  if (tracked.length > 0) writeStateJson(project, trackingFile(project), tracked);
  else removeStateFile(project, trackingFile(project));
  setCurrentTask(project, board.find(tracked.at(-1)?.id));
}

function trackedIn(project: string): readonly Tracked[] {
  return asList(readStateJson(trackingFile(project))) as Tracked[];
}

function trackingFile(project: string): string {
  return statePath(project, 'tracked-tasks.json');
}
