// What the CLI and the timeline page both show. The page runs in a browser, so nothing here needs Node.

export type StepStatus = 'running' | 'ok' | 'failed' | 'unfinished';

/** One tool call, from all that the log says about it. */
export interface Call {
  /** Counts a session's calls from 0, as the log first names them. */
  readonly key: number;
  readonly tool: string;
  readonly status: StepStatus;
  /** Relative to the project, with `/`. */
  readonly files: readonly string[];
  readonly summary: string;
  readonly startMs: number;
  readonly durationMs: number | null;
  readonly exitCode: number | null;
  /** The type of the subagent that made the call. */
  readonly agent: string | null;
  readonly agentId: string | null;
  /** The task that was in progress; of several, the one started last. */
  readonly task: { readonly id: string; readonly title: string } | null;
  /** The host's id for the prompt that led to it. */
  readonly turn: string | null;
}

/** The page goes without the host's ids, which would double what it is sent. */
export interface NamedCall extends Call {
  readonly id: string;
}

/** A call as scripts get it. */
export interface Step extends Omit<NamedCall, 'key' | 'startMs'> {
  readonly host: string;
  readonly session: string;
  /** In ISO 8601. */
  readonly startedAt: string;
}

export interface SessionInfo {
  /** The log's file name, less its ending. */
  readonly key: string;
  readonly host: string;
  readonly session: string;
  readonly lastActiveMs: number;
}

/** A session in any of the repository's worktrees. */
export interface Session extends SessionInfo {
  /** Unlike `key`, it differs between worktrees. */
  readonly id: string;
  /** The project's folder in that worktree. */
  readonly project: string;
  /** The worktree's branch, else its folder's name. Empty if the repository has no other. */
  readonly place: string;
}

export function stepOf(call: NamedCall, { host, session }: Pick<Step, 'host' | 'session'>): Step {
  const { id, tool, status, files, summary, durationMs, exitCode, agent, agentId, task, turn } = call;
  const startedAt = new Date(call.startMs).toISOString();
  return {
    host,
    session,
    id,
    tool,
    status,
    files,
    summary,
    startedAt,
    durationMs,
    exitCode,
    agent,
    agentId,
    task,
    turn,
  };
}

export function byStart(a: { startMs: number }, b: { startMs: number }): number {
  return a.startMs - b.startMs;
}

export function endOf({ startMs, durationMs }: { startMs: number; durationMs?: number | null }): number {
  return startMs + (durationMs ?? 0);
}

export function formatOutcome({ status, exitCode }: Pick<Call, 'status' | 'exitCode'>): string {
  return exitCode ? `${status} (exit ${exitCode})` : status;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** What a call was about, in one line. */
export function subjectOf({ files, summary }: Pick<Call, 'files' | 'summary'>): string {
  return files.length === 0 ? summary : `${files.join(' ')} ${summary}`.trimEnd();
}
