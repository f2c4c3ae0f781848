// What is kept of a transcript: figures, names and offsets. Content is read again when it is shown.
import type { Agent } from '../../hosts/envelope';
import type { CallEvent, HookEvent, ResultEvent, Tokens } from '../../hosts/transcript';
import type { Call } from '../activity/step';

/** Where a record starts. */
export interface Position {
  readonly path: string;
  readonly offset: number;
}

export interface RecordedHook extends Pick<
  HookEvent,
  'event' | 'label' | 'outcome' | 'exitCode' | 'durationMs' | 'isAsync' | 'isSummary'
> {
  readonly hasFailed: boolean;
  /** Set where Trace Hooks has timed it. */
  readonly isTraced?: true;
  /** The start of what it said, where the host does not name it. It is only looked for in the hooks' scripts. */
  readonly clue?: string;
  readonly endMs: number;
}

export type Description = Pick<Call, 'files' | 'summary' | 'signature'> & {
  /** The absolute paths that its command names as ones to write. */
  readonly targets?: readonly string[];
};

export interface RecordedCall extends Pick<CallEvent, 'id' | 'tool' | 'nature'> {
  readonly description: Description;
  readonly thread: Thread;
  readonly turn?: string;
  /** Its records, in order. */
  readonly positions: Position[];
  /** When the model asked for it. */
  readonly calledMs: number;
  /** The same, or else when the calls that had to go before it had ended. */
  queuedMs: number;
  /** When it got past its hooks and the user's approval, if the host says. */
  startMs?: number;
  endMs?: number;
  /** Its share of its thread's time, and where that starts. The shares of parallel calls do not overlap. */
  shareMs: number;
  shareStartMs?: number;
  outcome?: ResultEvent['outcome'];
  exitCode?: number;
  durationMs?: number;
  wasAsked?: boolean;
  /** When the user was asked, if the host says. */
  askedMs?: number;
  isBackground?: boolean;
  /** Set where its turn or its host has ended without it. */
  cutOff?: 'interrupted' | 'unfinished';
  hooks?: RecordedHook[];
}

export interface RecordedTurn {
  readonly id: string;
  readonly startMs: number;
  endMs: number;
  prompt?: Position;
  modelMs: number;
  /** When its first request was made. */
  requestMs?: number;
  /** What passed before its first request, and after its last answer. */
  leadMs: number;
  trailMs: number;
  readonly hooks: RecordedHook[];
  costUsd?: number;
}

/** One answer of the model. */
export interface RecordedRequest {
  readonly thread: Thread;
  readonly timeMs: number;
  readonly turn?: string;
  tokens: Tokens;
}

/** The main agent, or a subagent. */
export interface Thread {
  readonly agent?: Agent;
  /** The turn under way. A subagent's is the one in which it started. */
  turn?: RecordedTurn;
  /** Its time is accounted for up to here. */
  cursorMs: number;
  modelMs: number;
  isIdle: boolean;
  /** The calls that have no result yet, or go on in the background. */
  readonly open: Set<RecordedCall>;
  /** When the last call ended that others had to wait for. */
  unblockedMs: number;
  /** The wrapper under way, and the last call that it has made. */
  wrapper?: RecordedCall;
  wrapped?: RecordedCall;
}

/** How much time these spans cover, where some overlap. */
export function coveredMs(spans: readonly (readonly [startMs: number, endMs: number])[]): number {
  let [total, reached] = [0, -Infinity];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    total += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return total;
}

/** The time that the agent has waited for these hooks. Those of one event run side by side. */
export function hookTime(hooks: readonly RecordedHook[] = []): number {
  return hooks.length === 0 ? 0 : coveredMs(hooks.map(spanOf));
}

/** A turn's length, with those of its hooks that ran before the prompt or after the end, as at a session's start. */
export function turnTime({ startMs, endMs, hooks }: RecordedTurn): number {
  return coveredMs([[startMs, endMs], ...hooks.map(spanOf)]);
}

function spanOf({ endMs, durationMs = 0, isAsync }: RecordedHook): [number, number] {
  return [endMs - (isAsync ? 0 : durationMs), endMs];
}

export function isShown({ nature, outcome }: RecordedCall): boolean {
  return nature !== 'wrapper' || outcome === 'failed' || outcome === 'blocked' || outcome === 'denied';
}
