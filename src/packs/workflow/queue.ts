// Runs hooks one after another, with those that they set off. None runs twice for one task, so they cannot loop.
import { currentBoard } from '../tasks/read';
import { changeTasks, type TaskChange } from '../tasks/transaction';
import type { WorkflowContext } from './action';
import { resolveTasks, runChain } from './chain';
import { eventsOf, isBoundary, type WorkflowEvent } from './event';
import { recordRun } from './record-run';
import { withdrawPause } from './pending-findings';
import type { FullRun } from './wording';

export interface Pause {
  readonly run: FullRun;
  /** The task that is blocked for it, or else the hook. */
  readonly on: string;
}

/** `pause` is the first critical failure. */
export async function runQueue(
  given: Omit<WorkflowContext, 'change'>,
  events: readonly WorkflowEvent[],
): Promise<{ runs: FullRun[]; pause?: Pause }> {
  const { project, settings } = given;
  const [runs, seen] = [[] as FullRun[], new Set<string>()];
  let queue = [...events];
  let pause: Pause | undefined;
  const change: WorkflowContext['change'] = async (each) => {
    const { board, transitions } = await changeTasks(project, each);
    queue.push(...eventsOf(transitions));
    return board;
  };
  const reopen = (boundaries: readonly WorkflowEvent[]): Promise<unknown> =>
    change(reopening(boundaries)).catch(() => undefined);

  for (let event = queue.shift(); event; event = queue.shift()) {
    const { hook: name, id = '' } = event;
    const { board, subject, task } = resolveTasks(event, currentBoard(project));
    // An earlier action may have given it more to do.
    if (isBoundary(name) && subject && board.statusOf(subject) !== 'done') {
      await reopen([event]);
      continue;
    }
    if (name !== 'on-error' && name !== 'on-blocker') withdrawPause(project, task?.id ?? name);
    const hook = settings.hooks.find((each) => each.hook === name);
    if (!hook?.enabled || seen.has(`${name} ${id}`)) continue;
    seen.add(`${name} ${id}`);
    const run = await runChain({ ...given, change }, event, hook);
    runs.push(run);
    // The work is done, and its findings must not be lost for want of a history.
    await recordRun(project, run).catch(() => undefined);
    if (run.status !== 'failed') continue;

    pause ??= { run, on: task?.id ?? name };
    const unpassed = [event, ...queue].filter((each) => isBoundary(each.hook));
    const failure = `${name}: ${run.message ?? ''}`;
    queue = [
      { hook: 'on-error', id: task?.id, failure },
      ...queue.filter((each) => !unpassed.includes(each)),
    ];
    if (unpassed.length > 0) await reopen(unpassed);
  }
  return { runs, pause };
}

/** A boundary that has failed, or was not reached, fires again when the work is next done. */
function reopening(boundaries: readonly WorkflowEvent[]): TaskChange {
  return (draft) => {
    for (const parent of boundaries.flatMap(({ id }) => draft.board.find(id) ?? []))
      draft.set(parent, { closedWith: undefined });
    return undefined;
  };
}
