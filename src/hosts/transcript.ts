import { asFields, asList, asText, type Fields } from '../platform/unknown';
import type { Agent, CallOutcome, Failure, ToolCall } from './envelope';
import type { HookOutcome } from './simulator';

export interface Tokens {
  /** Without those that were read from the cache or written to it. */
  readonly inputTokens: number;
  /** Read from the cache. */
  readonly cachedTokens: number;
  readonly cacheWriteTokens: number;
  /** With those spent on thinking. */
  readonly outputTokens: number;
}

/** A change to a file: its text before and after, null where it did not exist, or else the hunks of a unified diff. */
export type FileEdit = { readonly path: string } & (
  | { readonly before: string | null; readonly after: string | null; readonly isPartial?: boolean }
  | { readonly hunks: string }
);

/** The model has asked for a call. The tool and its input are as hooks see them. Of several with one id, the first counts. */
export interface CallEvent extends Pick<ToolCall, 'id' | 'tool' | 'input' | 'files' | 'command' | 'subject'> {
  readonly kind: 'call';
  /** The folder that it runs in, and that relative `files` start from. The session's, if unset. */
  readonly cwd?: string;
  /**
   * An `edit` changes its files. It and a `read` take no time to speak of, and a `question` only waits for the user.
   * A `wrapper` makes other calls, and is shown only if it goes wrong.
   */
  readonly nature?: 'edit' | 'read' | 'question' | 'wrapper';
  /** What its input says that it changes, for where the result does not say. */
  edits?(): FileEdit[];
}

/** A call has ended. A later event with the same id adds to it, but does not turn another outcome into `ok`. */
export interface ResultEvent {
  readonly kind: 'result';
  readonly id: string;
  /** With `background`, the work goes on, and a later result tells how it ended. */
  readonly outcome: CallOutcome | 'blocked' | 'denied' | 'interrupted' | 'background';
  /** Set on news of work in the background, which the agent was not waiting for. */
  readonly isLate?: boolean;
  readonly exitCode?: number;
  /** Of the tool alone. */
  readonly durationMs?: number;
  /** Whether the user was asked to allow it. */
  readonly wasAsked?: boolean;
  readonly output?: string;
  /** Why it was blocked or denied. */
  readonly reason?: string;
  /** The output as hooks see it. */
  readonly response?: unknown;
  /** The subagent that it started. */
  readonly agentId?: string;
  edits?(): FileEdit[];
}

export interface HookEvent {
  readonly kind: 'hook';
  /** The host's name for the event. */
  readonly event: string;
  /** The id of the call that it ran on. */
  readonly call?: string;
  /** Its command or, if it has one, its status message. Unset where the host does not say which hook it was. */
  readonly label?: string;
  readonly outcome: HookOutcome;
  readonly exitCode?: number;
  readonly durationMs?: number;
  /** What it said. */
  readonly message?: string;
  /** Why it failed, not yet redacted. Blocking is no failure. */
  readonly failure?: string;
  /** Set where the agent did not wait for it. */
  readonly isAsync?: boolean;
  /** Set where the run, if it failed, has just had a record of its own. */
  readonly isSummary?: boolean;
  /** Set where each of the hook's chances to run leaves an `occasion` of this name. A call is the occasion `:<tool>`. */
  readonly sample?: string;
}

/** What a transcript says has happened. It happened at its record's `timestamp`, unless it has a `timeMs`. */
export type TranscriptEvent = { readonly timeMs?: number } & (
  | CallEvent
  | ResultEvent
  | HookEvent
  /** A turn begins. The id is the one that hooks are told, if they are told any. */
  | { readonly kind: 'turn'; readonly id: string }
  /** What the user has said. A turn's first heads it. */
  | { readonly kind: 'prompt'; readonly text: string }
  | { readonly kind: 'title'; readonly text: string; readonly isByUser?: boolean }
  /** A call waits for the user's approval, or has got past that and its hooks. */
  | { readonly kind: 'asking' | 'start'; readonly id: string }
  /** A tool has done its work, and the hooks after it start. The record does not say for which call. */
  | { readonly kind: 'finish'; readonly tool: string }
  /** One answer of the model. Of several with one id, the highest figures count. */
  | { readonly kind: 'usage'; readonly id: string; readonly tokens: Tokens; readonly isIdPerThread?: true }
  /** The host's own totals so far, subagents included, which it writes as it exits. */
  | { readonly kind: 'totals'; readonly tokens: Tokens; readonly costUsd?: number; readonly toolsMs?: number }
  | { readonly kind: 'compaction'; readonly cause?: string; readonly durationMs?: number }
  /** A `request` goes to the model and an `answer` comes. A `stop` or an `interrupt` ends the turn. */
  | { readonly kind: 'request' | 'answer' | 'stop' | 'interrupt' | 'rewind' }
  | { readonly kind: 'failure'; readonly failure: Failure }
  /** A skill or an agent is used. */
  | { readonly kind: 'skill' | 'agent'; readonly name: string; readonly id?: string }
  /** A hook that succeeds silently leaves no record, so only these tell that it has had runs besides its failures. */
  | { readonly kind: 'occasion'; readonly name: string }
);

/** How to read a host's own record of a session, which is JSON Lines. Steps, handoffs and evidence all go by it. */
export interface TranscriptFormat {
  /** What one record says, in order. It keeps no state, since a record is read again when its content is shown. */
  events(record: Fields): TranscriptEvent[];
  /** Matches the start of long lines that say nothing, to spare parsing them. */
  readonly skips?: RegExp;
  /** The same, for where only calls, tokens and the title are counted. */
  readonly skipsInLists?: RegExp;
  /** The subagent that a record belongs to, where all threads are in one file. */
  agentOf?(record: Fields): Agent | undefined;
  /** The files that hold the session, the earliest first, where the one that hooks are told of is not all. */
  files?(named: string, session: string): string[];
  /** The main thread's events less the prompts that a rewind has taken back. Both have the latest first. */
  fromEnd?(records: Iterable<Fields>): Iterable<TranscriptEvent>;
}

export function timeOf(timestamp: unknown): number | undefined {
  const timeMs = Date.parse(asText(timestamp) ?? '');
  return timeMs > 0 ? timeMs : undefined;
}

/** A text, or that of a list of parts. */
export function textIn(content: unknown): string {
  if (typeof content === 'string') return content;
  return asList(content)
    .flatMap((part) => asText(part) ?? asText(asFields(part).text) ?? [])
    .join('\n');
}

/** A count of tokens, where a missing one is none. */
export function countOf(value: unknown): number {
  return Number.isSafeInteger(value) ? Math.max(0, value as number) : 0;
}
