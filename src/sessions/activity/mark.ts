import type { Totals } from '../steps/totals';
import type { Call, NamedCall, Step } from './step';

export interface RunAction {
  readonly name: string;
  readonly status: string;
  readonly durationMs: number | null;
  readonly message?: string;
}

/** Something other than a call that happened in a session. A `prompt` and a `stop` only tell where a turn starts and ends. */
export interface Mark {
  readonly key: string;
  readonly kind:
    | 'compaction'
    | 'rate_limit'
    | 'outage'
    | 'error'
    | 'interrupt'
    | 'resume'
    | 'clear'
    | 'subagent_failure'
    | 'prompt'
    | 'stop'
    | 'task'
    | 'workflow';
  readonly title: string;
  readonly startMs: number;
  readonly turn?: string | null;
  readonly task?: Call['task'];
  /** The rest are a workflow run's. */
  readonly message?: string;
  readonly status?: string;
  readonly durationMs?: number;
  readonly actions?: readonly RunAction[];
}

/** A session's calls and marks, each by their start. */
export interface Recording extends Pick<Step, 'host' | 'session'> {
  readonly calls: readonly NamedCall[];
  readonly marks: readonly Mark[];
  readonly totals?: Totals;
}

export function isListed({ kind }: Mark): boolean {
  return kind !== 'stop' && kind !== 'prompt';
}

export function isHostFailure({ kind }: Pick<Mark, 'kind'>): boolean {
  return kind === 'rate_limit' || kind === 'outage' || kind === 'error';
}

export function endsTurn(mark: Mark): boolean {
  return mark.kind === 'stop' || mark.kind === 'interrupt' || isHostFailure(mark);
}

/** A mark wherever the calls, which are in order, go on to another task. */
export function taskMarks(calls: readonly Call[]): Mark[] {
  const marks: Mark[] = [];
  for (const { task, startMs, key, agentId, turn } of calls) {
    if (!task || task.id === marks.at(-1)?.task?.id) continue;
    const where = { startMs, turn: agentId === null ? turn : null };
    marks.push({ key: `task-${key}`, kind: 'task', title: `Task: ${task.title}`, task, ...where });
  }
  return marks;
}

/** A mark as scripts get it. Messages are free text, so they stay behind. */
export function sharedFields({ kind, title, startMs, task, status, durationMs, actions }: Mark): object {
  const outcomes = actions?.map(({ name, status, durationMs }) => ({ name, status, durationMs }));
  return {
    kind,
    title,
    startedAt: new Date(startMs).toISOString(),
    task,
    status,
    durationMs,
    actions: outcomes,
  };
}
