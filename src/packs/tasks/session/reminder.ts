import type { Envelope } from '../../../hosts/envelope';
import { changedFiles } from '../../../platform/git/changes';
import type { WorkingTree } from '../../../platform/git/working-tree';
import { keyOf, sessionOf } from '../../../sessions/store';
import type { Board } from '../board';
import { covers, type Claims } from '../claims';
import { startedByHand } from '../current';
import type { Task } from '../task';
import { taskMemory } from './memory';
import { syncedBoard, type TaskFiles } from './store';
import { touchedFiles, type Touched } from './touched';
import { formatReminder } from './wording';

const SOURCE_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|html|s?css|less|pyi?|ipynb|go|rs|java|kts?|scala|groovy|clj[sc]?|cs|fs|vb|[ch](pp|xx)?|cc|hh|mm?|swift|dart|rb|erb|php|pl|pm|lua|r|jl|exs?|erl|hs|ml|zig|nim|sol|sql|proto|graphql|tf|(ba|z)?sh|ps1)$/i;

interface Sources {
  readonly taskFiles: TaskFiles;
  readonly board: Board;
  /** Set where no activity log says what the session has changed. */
  readonly tree?: WorkingTree;
}

/** What is new to say as a turn ends, which is also kept for the agent's next prompt. Empty, if there is nothing. */
export async function reminder(event: Envelope, { taskFiles, tree, ...known }: Sources): Promise<string> {
  if (event.event !== 'Stop') return '';
  const { board, claims } = await syncedBoard(event.projectPath, taskFiles, known.board);
  // The work is not over while the agent waits for an answer.
  if (event.payload.asksUser || board.tasks.length === 0) return '';

  const memory = taskMemory.read(sessionOf(event));
  // The first task may have come in the middle of this session.
  const start = { time: memory.start?.time ?? event.receivedAt };
  const told = new Set(memory.told);
  const tasks = [...claims.active(board), ...startedByHand(board, claims)].filter(
    (task) => !told.has(startOf(task)) && !claims.rivalOf(task, { owner: keyOf(event) }),
  );
  const startMs = Date.parse(start.time);
  const touched: Touched = tree
    ? { files: changedFiles(claims.project, { timeMs: startMs }, tree).filter(({ isGone }) => !isGone) }
    : touchedFiles(event, memory.offset);
  const { offset } = touched;
  const files = uncovered(claims, touched, startMs).filter((path) => !told.has(path));
  if (tasks.length + files.length > 0 || !memory.start || offset !== memory.offset) {
    const { ids = [], files: earlier = [] } = memory.forAgent ?? {};
    const forAgent = { ids: [...ids, ...tasks.map(({ id }) => id)], files: [...earlier, ...files] };
    taskMemory.write(sessionOf(event), {
      start,
      offset,
      told: [...told, ...tasks.map(startOf), ...files],
      forAgent,
    });
  }
  return formatReminder(tasks, files);
}

/** A task that is started anew deserves a new reminder. */
function startOf({ id, started = '' }: Task): string {
  return `${id}@${started}`;
}

/** The source files that have changed since the session started, at a time when no task was in progress here. */
function uncovered(claims: Claims, { files }: Touched, startMs: number): string[] {
  const periods = claims.all.flatMap((claim) => claim.periods);
  const settled = new Set(
    claims.all.flatMap(({ sinceMs, outcome }) => (sinceMs >= startMs && outcome?.files) || []),
  );
  return files
    .filter(({ path, timeMs }) => timeMs >= startMs && SOURCE_FILE.test(path) && !settled.has(path))
    .filter(({ timeMs }) => !periods.some((period) => covers(period, timeMs)))
    .map(({ path }) => path);
}
