// What the CLI and the timeline page both show. The page runs in a browser, so nothing here needs Node.

export type StepStatus = 'running' | 'ok' | 'failed' | 'unfinished';

/** One tool call, from all that the log says about it. */
export interface Step {
  readonly host: string;
  readonly session: string;
  readonly id: string;
  readonly tool: string;
  readonly status: StepStatus;
  /** Relative to the project, with `/`. */
  readonly files: readonly string[];
  readonly summary: string;
  /** In ISO 8601. */
  readonly startedAt: string;
  readonly durationMs: number | null;
  readonly exitCode: number | null;
  /** The type of the subagent that made the call. */
  readonly agent: string | null;
  readonly agentId: string | null;
  /** The task that was in progress; of several, the one started last. */
  readonly task: { readonly id: string; readonly title: string } | null;
}

export interface SessionInfo {
  /** The log's file name, less its ending. */
  readonly key: string;
  readonly host: string;
  readonly session: string;
  readonly lastActiveMs: number;
}

export function byStart(a: Step, b: Step): number {
  return a.startedAt < b.startedAt ? -1 : Number(a.startedAt > b.startedAt);
}

export function outcomeInWords({ status, exitCode }: Step): string {
  return exitCode === null ? status : `${status} (exit ${exitCode})`;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
