// Which files change while a task is in progress. What that is measured from is this checkout's own state.
import { readStateJson, removeStateFile, statePath, writeStateJson } from '../../platform/state-folder';
import { asList } from '../../platform/unknown';
import type { Snapshot, WorkingTree } from '../../platform/git/working-tree';
import type { Board } from './board';
import { currentTask, setCurrentTask } from '../../sessions/current-task';
import type { Task } from './task';

export const MAX_FILES = 1000;
const KEPT_ASIDE_MS = 30 * 24 * 60 * 60 * 1000;

interface Tracked extends Pick<Task, 'id' | 'started'> {
  readonly since: Snapshot;
}

/** The tasks that are being worked on here, which a teammate's are not. The one started last comes last. */
export function tasksAtHand(project: string, board: Board): Task[] {
  return trackedIn(project).flatMap((tracked) => {
    const task = taskOf(tracked, board);
    return task && isActive(task, board) ? task : [];
  });
}

/** The files that tasks have yet to record, for those that have any. */
export function unrecordedFiles(project: string, board: Board, tree: WorkingTree): Map<Task, string[]> {
  const pairs = trackedIn(project).flatMap((tracked): [Task, string[]][] => {
    const task = taskOf(tracked, board);
    if (!task) return [];
    const recorded = new Set(task.files);
    const files = tree.changedSince(tracked.since).filter((path) => !recorded.has(path));
    return [[task, files.slice(0, Math.max(0, MAX_FILES - recorded.size))]];
  });
  return new Map(pairs.filter(([, files]) => files.length > 0));
}

/** Whether a task has begun, ended or gone with no command to notice it, as by a hand edit or a checkout. */
export function isTrackingStale(project: string, board: Board): boolean {
  const atHand = tasksAtHand(project, board);
  const hasEnded = trackedIn(project).filter((tracked) => taskOf(tracked, board)).length > atHand.length;
  return (
    hasEnded || startedByHand(board, atHand).length > 0 || currentTask(project)?.id !== atHand.at(-1)?.id
  );
}

/** The tasks that were at hand until their file was edited. A command would have stopped tracking them. */
export function endedByHand(project: string, board: Board): Task[] {
  return trackedIn(project)
    .flatMap((tracked) => taskOf(tracked, board) ?? [])
    .filter(({ status, completed }) => status === 'blocked' || (status === 'done' && !completed));
}

/**
 * Follows `taken`, which a command has just started, and returns the tasks that are new at hand.
 * Tasks that have ended must have recorded their files by now.
 */
export function track(project: string, board: Board, tree: WorkingTree, taken?: Task): Task[] {
  const atHand = tasksAtHand(project, board);
  const begun = [...startedByHand(board, atHand).filter((task) => task !== taken), ...(taken ? [taken] : [])];
  const before = trackedIn(project);
  const kept = before.filter((tracked) => {
    const task = taskOf(tracked, board);
    // A task may be on another branch, stashed or mistyped for now.
    const isDue = task ? atHand.includes(task) : Date.now() - tracked.since.timeMs < KEPT_ASIDE_MS;
    return isDue && !begun.some(({ id }) => id === tracked.id);
  });
  const added = begun.map(
    (task) =>
      before.find((tracked) => taskOf(tracked, board) === task) ?? {
        id: task.id,
        started: task.started,
        since: tree.snapshot(),
      },
  );
  if (kept.length + added.length > 0) writeStateJson(project, trackingFile(project), [...kept, ...added]);
  else removeStateFile(project, trackingFile(project));
  setCurrentTask(project, tasksAtHand(project, board).at(-1));
  return begun.filter((task) => !atHand.includes(task));
}

/** Nothing, while the task's file is away or is another branch's, from before this start. */
function taskOf({ id, started }: Tracked, board: Board): Task | undefined {
  const task = board.find(id);
  return task && task.started === started && (started !== undefined || task.status !== 'pending')
    ? task
    : undefined;
}

/** Only a command sets `started`. One that has it and is not at hand was started in another checkout. */
function startedByHand(board: Board, atHand: readonly Task[]): Task[] {
  const known = new Set(atHand);
  return board.work('in_progress').filter((task) => task.started === undefined && !known.has(task));
}

function isActive(task: Task, board: Board): boolean {
  return task.status === 'in_progress' && board.childrenOf(task).length === 0;
}

function trackedIn(project: string): readonly Tracked[] {
  return asList(readStateJson(trackingFile(project))) as Tracked[];
}

function trackingFile(project: string): string {
  return statePath(project, 'tracked-tasks.json');
}
