// Fires hooks, and sees that what they find reaches the agent.
import { agentOf } from '../../hosts/agent-shell';
import type { ProjectContext } from '../../hosts/host';
import { attempt } from '../../platform/errors';
import type { WorkflowContext } from './action';
import type { WorkflowEvent } from './event';
import { hasWorkflow } from './installed';
import { Journal } from './journal';
import { saveFindings } from './pending-findings';
import { Queue } from './queue';
import { currentSession, settingsOf, type Settings } from './settings';
import { hooksAbove } from './variables';
import { formatFindings, formatPause, type FullRun } from './wording';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Fired {
  readonly runs: readonly FullRun[];
  /** Whether a critical failure waits for a human. */
  readonly isPaused: boolean;
  /** What was found. A pause is its last word. */
  readonly text: string;
}

export interface FireOptions extends Pick<WorkflowContext, 'unexplained'> {
  /** Set where nobody reads what this process prints. */
  readonly isUnseen?: boolean;
  readonly session?: string;
  readonly settings?: Settings;
}

export async function fire(
  context: ProjectContext,
  events: readonly WorkflowEvent[],
  options: FireOptions = {},
): Promise<Fired> {
  if (events.length === 0 || !hasWorkflow(context)) return { runs: [], isPaused: false, text: '' };
  const { project, environment } = context;
  const {
    settings = settingsOf(context),
    session = currentSession(context),
    isUnseen,
    unexplained,
  } = options;
  const interruption = new AbortController();
  const { signal } = interruption;
  const journal = new Journal(project);
  const queue = new Queue({ ...context, settings, session, signal, journal, unexplained });
  // If this throws, the journal stays, and the next command opens the task again.
  await interruptible(interruption, queue.run(events));
  journal.close();
  const { runs, pause } = queue;

  const text = [...runs.map(formatFindings), pause && formatPause(pause.run)].filter(Boolean).join('\n\n');
  // An action passes on what its command prints, but a pause must not depend on that.
  const isNested = hooksAbove(context).length > 0;
  const isHeard = !isUnseen && !signal.aborted && (isNested ? !pause : agentOf(environment.variables));
  // That a commit has passed its checks is worth nobody's attention later.
  const isNews = text && !runs.every(({ hook, status }) => hook === 'pre-commit' && status === 'success');
  const addressee = events[0]?.hook === 'pre-session' ? session : undefined;
  if (isNews && !isHeard)
    attempt(() => saveFindings(project, { text, pausedOn: pause?.on, session: addressee }));
  return { runs, isPaused: pause !== undefined, text };
}

/** An action's command is in a process group of its own, which Ctrl-C does not reach. */
function interruptible<T>(interruption: AbortController, work: Promise<T>): Promise<T> {
  const interrupt = (): void => interruption.abort();
  for (const name of INTERRUPTS) process.once(name, interrupt);
  return work.finally(() => {
    for (const name of INTERRUPTS) process.off(name, interrupt);
  });
}
