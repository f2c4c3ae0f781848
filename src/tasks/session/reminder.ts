import { oneLine, clip } from '../../base/text';
import { WorkingTree } from '../../changes/working-tree';
import type { Envelope } from '../../hosts/envelope';
import type { Board } from '../board';
import type { Task } from '../task';
import { isTrackingStale, unrecordedFiles } from '../tracking';
import { recall, remember, type Memory } from './memory';
import { quickBoard, type LoadSlowParts } from './store';
import { firstOf, named } from './wording';

const MAX_TASKS = 5;
const MAX_FILES = 10;
const MAX_PATH = 150;
const SOURCE_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|html|s?css|less|pyi?|ipynb|go|rs|java|kts?|scala|groovy|clj[sc]?|cs|fs|vb|[ch](pp|xx)?|cc|hh|mm?|swift|dart|rb|erb|php|pl|pm|lua|r|jl|exs?|erl|hs|ml|zig|nim|sol|sql|proto|graphql|tf|(ba|z)?sh|ps1)$/i;

/** What is new to say as a turn ends, which is also kept for the agent's next prompt. Empty, if there is nothing. */
export async function reminder(event: Envelope, slow: LoadSlowParts): Promise<string> {
  if (event.event !== 'Stop') return '';
  const project = event.projectPath;
  const tree = new WorkingTree(project);
  let board = quickBoard(project, slow);
  if (unrecordedFiles(project, board, tree).size > 0 || isTrackingStale(project, board))
    board = await slow().syncTasks(project, tree);

  const memory = recall(event);
  // Tackle may have been installed in the middle of this session.
  const start = memory.start ?? { snapshot: tree.snapshot(), time: event.receivedAt };
  const told = new Set(memory.told);
  const tasks = board.work('in_progress').filter((task) => !told.has(keyOf(task)));
  const files = uncovered(board, tree, start).filter((path) => !told.has(path));
  const text = [
    tasks.length > 0 &&
      `Still in progress: ${firstOf(tasks, MAX_TASKS, named).join(', ')}. Mark what is finished as done.`,
    files.length > 0 &&
      `Changed in this session, with no task: ${firstOf(files, MAX_FILES, (path) => clip(oneLine(path), MAX_PATH)).join(', ')}.`,
  ]
    .filter(Boolean)
    .join('\n');
  if (text || !memory.start) {
    const forAgent = [memory.forAgent, text].filter(Boolean).join('\n');
    remember(event, { start, told: [...told, ...tasks.map(keyOf), ...files], forAgent });
  }
  return text;
}

/** A task that is started anew deserves a new reminder. */
function keyOf({ id, started = '' }: Task): string {
  return `${id}@${started}`;
}

/** A task that was finished before this session does not account for what changed in it. */
function uncovered(
  board: Board,
  tree: WorkingTree,
  { snapshot, time }: NonNullable<Memory['start']>,
): string[] {
  const changed = tree.changedSince(snapshot).filter((path) => SOURCE_FILE.test(path));
  if (changed.length === 0) return [];
  const live = board.tasks.filter(({ status, updated = '' }) => status !== 'done' || updated >= time);
  const covered = new Set(live.flatMap(({ files }) => files));
  return changed.filter((path) => !covered.has(path));
}
