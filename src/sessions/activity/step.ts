// What the CLI and the timeline page both show. The page runs in a browser, so nothing here needs Node.

import type { StoredSession } from '../../hosts/session-store';
import type { HookOutcome } from '../../hosts/simulator';
import type { Overview } from '../steps/totals';

/** A hook has `blocked` it, or the user or a rule has `denied` it. How an `unfinished` call ended is not known. */
export const STEP_STATUSES = [
  'running',
  'waiting',
  'ok',
  'failed',
  'blocked',
  'denied',
  'interrupted',
  'unfinished',
] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

export interface HookRef {
  /** Its script or its programs. */
  readonly name: string;
  readonly event: string;
  /** Where it is defined today, relative to the project. It may lie outside. */
  readonly file: string | null;
  readonly line: number | null;
}

/** A run that the host has on record. */
export interface HookRun extends HookRef {
  /** What the host made of its answer. */
  readonly outcome: HookOutcome;
  readonly durationMs: number | null;
  /** When the host recorded it. */
  readonly endMs: number;
  readonly exitCode: number | null;
  /** Whether it crashed or ran out of time. Blocking is no failure. */
  readonly hasFailed: boolean;
}

/** Time that neither a tool nor a recorded hook explains, and the hooks that could have taken it. */
export interface UnaccountedTime {
  readonly durationMs: number;
  /** When the last of it was over. */
  readonly endMs: number;
  readonly hooks: readonly HookRef[];
}

/** One tool call, from all that the log and the transcript say about it. */
export interface Call {
  /** Counts a session's calls from 0, as they are first heard of. */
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
  /** Only a transcript tells the rest. */
  readonly hooks?: readonly HookRun[];
  readonly unaccounted?: UnaccountedTime;
  /** For the user's approval or answer. */
  readonly waitingMs?: number;
  /** The files that its command names and has written. */
  readonly written?: readonly string[];
  /** The same for calls with the same input, which a summary does not tell. It is not exported. */
  readonly signature?: number;
}

/** The page goes without the host's ids, which would double what it is sent. */
export interface NamedCall extends Call {
  readonly id: string;
}

/** A call as scripts get it. */
export interface Step extends Omit<NamedCall, 'key' | 'startMs' | 'signature'> {
  readonly hooks: readonly HookRun[];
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
  /** Unset where the host has no transcript of it. */
  readonly stored?: StoredSession;
  /** Unset until it has been worked out. */
  readonly overview?: Overview;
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
    hooks: call.hooks ?? [],
    unaccounted: call.unaccounted,
    waitingMs: call.waitingMs,
    written: call.written,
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

/** Such as `block (exit 2)`. */
export function formatHookOutcome({ outcome, exitCode, hasFailed }: HookRun): string {
  const word = hasFailed && outcome === 'ignore' ? 'failed' : outcome;
  return exitCode ? `${word} (exit ${exitCode})` : word;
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
