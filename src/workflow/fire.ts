// Fires hooks one after another, with those that they set off, and sees that what they find reaches someone.
import { attempt } from '../base/errors';
import { agentOf } from '../hosts/agent-shell';
import type { Surroundings } from '../hosts/host';
import { currentBoard } from '../tasks/read';
import { changeTasks } from '../tasks/transaction';
import type { Firing } from './action';
import { castOf, runChain } from './chain';
import { eventsOf, isBoundary, type WorkflowEvent } from './event';
import { recordRun } from './history';
import { hasWorkflow } from './installed';
import { postNews, withdrawPause } from './news';
import { currentSession, settingsOf, type Settings } from './settings';
import { hooksAbove } from './variables';
import { findingsInWords, pauseInWords, type FullRun } from './wording';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Fired {
  readonly runs: readonly FullRun[];
  /** The first run with a critical failure. */
  readonly pause?: FullRun;
  /** What was found. A pause is its last word. */
  readonly text: string;
}

export interface FireOptions {
  /** Set where nobody reads what this process prints. */
  readonly isUnseen?: boolean;
  readonly session?: string;
  readonly settings?: Settings;
}

export async function fire(
  surroundings: Surroundings,
  events: readonly WorkflowEvent[],
  options: FireOptions = {},
): Promise<Fired> {
  if (events.length === 0 || !hasWorkflow(surroundings)) return { runs: [], text: '' };
  const { project, environment } = surroundings;
  const { settings = settingsOf(surroundings), session = currentSession(surroundings) } = options;
  // An action's command is in a process group of its own, which Ctrl-C does not reach.
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const name of INTERRUPTS) process.once(name, interrupt);
  const runs = await runAll({ ...surroundings, settings, session, signal: interruption.signal }, [
    ...events,
  ]).finally(() => {
    for (const name of INTERRUPTS) process.off(name, interrupt);
  });

  const pause = runs.find(({ status }) => status === 'failed');
  const text = [...runs.map(findingsInWords), pause && pauseInWords(pause)].filter(Boolean).join('\n\n');
  const isNested = hooksAbove(surroundings).length > 0;
  const isHeard =
    agentOf(environment.variables) && !options.isUnseen && !isNested && !interruption.signal.aborted;
  // That a commit has passed its checks is worth nobody's attention later.
  const isNews = text && !runs.every(({ hook, status }) => hook === 'pre-commit' && status === 'success');
  if (isNews && !isHeard) {
    const pausedOn =
      pause &&
      subjectOf(project, {
        hook: pause.hook as WorkflowEvent['hook'],
        id: pause.task?.id,
        by: events.find(({ by }) => by)?.by,
      });
    attempt(() =>
      postNews(project, { text, pausedOn, session: events[0]?.hook === 'pre-session' ? session : undefined }),
    );
  }
  return { runs, pause, text };
}

async function runAll(given: Omit<Firing, 'change'>, queue: WorkflowEvent[]): Promise<FullRun[]> {
  const { project, settings } = given;
  const change: Firing['change'] = async (each) => {
    const { board, transitions } = await changeTasks(project, each);
    queue.push(...eventsOf(transitions));
    return board;
  };
  const [runs, seen] = [[] as FullRun[], new Set<string>()];
  for (let event; (event = queue.shift());) {
    const key = `${event.hook} ${event.id ?? ''}`;
    const hook = settings.hooks.find(({ hook }) => key.startsWith(`${hook} `));
    if (!event.hook.startsWith('on-')) withdrawPause(project, subjectOf(project, event));
    if (!hook?.enabled || seen.has(key)) continue;
    seen.add(key);
    const run = await runChain({ ...given, change }, event, hook);
    runs.push(run);
    // The work is done, and its findings must not be lost for want of a history.
    await recordRun(project, run).catch(() => undefined);
    if (run.status !== 'failed') continue;
    const { task } = castOf(event, currentBoard(project));
    const unpassed = [event, ...queue].filter((each) => isBoundary(each.hook));
    const rest = queue.splice(0).filter((each) => !isBoundary(each.hook));
    queue.push({ hook: 'on-error', id: task?.id, failure: `${event.hook}: ${run.message ?? ''}` }, ...rest);
    if (unpassed.length > 0) await change(reopening(unpassed)).catch(() => undefined);
  }
  return runs;
}

/** A boundary that has failed, or was not reached, fires again when the work is next done. */
function reopening(boundaries: readonly WorkflowEvent[]): Parameters<Firing['change']>[0] {
  return (draft) => {
    for (const parent of boundaries.flatMap(({ id }) => draft.board.find(id) ?? []))
      draft.set(parent, { closedWith: undefined });
    return undefined;
  };
}

/** What a pause is about: the task that gets blocked for it, or else the hook. */
function subjectOf(project: string, event: WorkflowEvent): string {
  return castOf(event, currentBoard(project)).task?.id ?? event.hook;
}
