import type { Envelope } from '../../../hosts/envelope';
import { changedFiles } from '../../../platform/git/changes';
import type { WorkingTree } from '../../../platform/git/working-tree';
import { keyOf, sessionOf } from '../../../sessions/store';
import { covers, type Claims } from '../claims';
import { startedByHand } from '../current';
import type { Task } from '../task';
import { taskMemory } from './memory';
import { syncedBoard, type TaskFiles } from './store';
import { formatReminder } from './wording';

const SOURCE_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|html|s?css|less|pyi?|ipynb|go|rs|java|kts?|scala|groovy|clj[sc]?|cs|fs|vb|[ch](pp|xx)?|cc|hh|mm?|swift|dart|rb|erb|php|pl|pm|lua|r|jl|exs?|erl|hs|ml|zig|nim|sol|sql|proto|graphql|tf|(ba|z)?sh|ps1)$/i;

/** What is new to say as a turn ends, which is also kept for the agent's next prompt. Empty, if there is nothing. */
export async function reminder(event: Envelope, taskFiles: TaskFiles, tree: WorkingTree): Promise<string> {
  if (event.event !== 'Stop') return '';
  const { board, claims } = await syncedBoard(event.projectPath, taskFiles);
  // The work is not over while the agent waits for an answer.
  if (event.payload.asksUser || board.tasks.length === 0) return '';

  const memory = taskMemory.read(sessionOf(event));
  // The first task may have come in the middle of this session.
  const start = { time: memory.start?.time ?? event.receivedAt };
  const told = new Set(memory.told);
  const tasks = [...claims.active(board), ...startedByHand(board, claims)].filter(
    (task) => !told.has(startOf(task)) && !claims.rivalOf(task, { owner: keyOf(event) }),
  );
  const files = memory.start
    ? uncovered(claims, tree, Date.parse(start.time)).filter((path) => !told.has(path))
    : [];
  if (tasks.length + files.length > 0 || !memory.start) {
    const { ids = [], files: earlier = [] } = memory.forAgent ?? {};
    const forAgent = { ids: [...ids, ...tasks.map(({ id }) => id)], files: [...earlier, ...files] };
    taskMemory.write(sessionOf(event), { start, told: [...told, ...tasks.map(startOf), ...files], forAgent });
  }
  return formatReminder(tasks, files);
}

/** A task that is started anew deserves a new reminder. */
function startOf({ id, started = '' }: Task): string {
  return `${id}@${started}`;
}

/** The source files that have changed since the session started, at a time when no task was in progress here. */
function uncovered(claims: Claims, tree: WorkingTree, startMs: number): string[] {
  const periods = claims.all.flatMap((claim) => claim.periods);
  const settled = new Set(
    claims.all.flatMap(({ sinceMs, outcome }) => (sinceMs >= startMs && outcome?.files) || []),
  );
  if (periods.some(({ fromMs, toMs }) => fromMs <= startMs && toMs === undefined)) return [];
  return changedFiles(claims.project, { timeMs: startMs }, tree)
    .filter(
      ({ path, timeMs, isGone }) =>
        timeMs >= startMs && !isGone && SOURCE_FILE.test(path) && !settled.has(path),
    )
    .filter(({ timeMs }) => !periods.some((period) => covers(period, timeMs)))
    .map(({ path }) => path);
}
