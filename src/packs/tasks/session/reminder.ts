import type { WorkingTree } from '../../../platform/git/working-tree';
import type { Envelope } from '../../../hosts/envelope';
import { sessionOf } from '../../../sessions/store';
import type { Board } from '../board';
import type { Task } from '../task';
import { isTrackingStale, tasksAtHand, unrecordedFiles } from '../tracking';
import { taskMemory, type TaskMemory } from './memory';
import { quickBoard, type TaskFiles } from './store';
import { formatReminder } from './wording';

const SOURCE_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|html|s?css|less|pyi?|ipynb|go|rs|java|kts?|scala|groovy|clj[sc]?|cs|fs|vb|[ch](pp|xx)?|cc|hh|mm?|swift|dart|rb|erb|php|pl|pm|lua|r|jl|exs?|erl|hs|ml|zig|nim|sol|sql|proto|graphql|tf|(ba|z)?sh|ps1)$/i;

/** What is new to say as a turn ends, which is also kept for the agent's next prompt. Empty, if there is nothing. */
export async function reminder(event: Envelope, taskFiles: TaskFiles, tree: WorkingTree): Promise<string> {
  if (event.event !== 'Stop') return '';
  const project = event.projectPath;
  let board = quickBoard(project, taskFiles);
  const unrecorded = unrecordedFiles(project, board, tree);
  if (unrecorded.size > 0 || isTrackingStale(project, board))
    board = (await taskFiles.syncTasks(project, tree)) ?? board;

  const memory = taskMemory.read(sessionOf(event));
  // Tackle may have been installed in the middle of this session.
  const start = memory.start ?? { snapshot: tree.snapshot(), time: event.receivedAt };
  const told = new Set(memory.told);
  const tasks = board.work('in_progress').filter((task) => !told.has(keyOf(task)));
  const files = uncovered(project, board, tree, start).filter((path) => !told.has(path));
  if (tasks.length + files.length > 0 || !memory.start) {
    const { ids = [], files: earlier = [] } = memory.forAgent ?? {};
    const forAgent = { ids: [...ids, ...tasks.map(({ id }) => id)], files: [...earlier, ...files] };
    taskMemory.write(sessionOf(event), { start, told: [...told, ...tasks.map(keyOf), ...files], forAgent });
  }
  return formatReminder(tasks, files);
}

/** A task that is started anew deserves a new reminder. */
function keyOf({ id, started = '' }: Task): string {
  return `${id}@${started}`;
}

/** A task that ended before this session does not account for what changed in it. */
function uncovered(
  project: string,
  board: Board,
  tree: WorkingTree,
  { snapshot, time }: NonNullable<TaskMemory['start']>,
): string[] {
  const changed = tree.changedSince(snapshot).filter((path) => SOURCE_FILE.test(path));
  if (changed.length === 0) return [];
  const recorded = [
    ...tasksAtHand(project, board),
    ...board.tasks.filter(({ updated = '' }) => updated >= time),
  ].flatMap(({ files }) => files);
  const covered = new Set([...recorded, ...[...unrecordedFiles(project, board, tree).values()].flat()]);
  return changed.filter((path) => !covered.has(path));
}
