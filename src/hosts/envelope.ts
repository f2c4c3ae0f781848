import type { Variables } from '../platform/environment';
import type { Fields } from '../platform/unknown';
import type { HostId } from './registry';

export const EVENT_NAMES = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'PostToolBatch',
  'Stop',
  'SubagentStop',
  'StopFailure',
  'Interrupt',
  'PreCompact',
  'SessionEnd',
] as const;

/** Tackle's names for the events that it handles. An adapter maps its host's names onto them. */
export type HostEventName = (typeof EVENT_NAMES)[number];

export type CallOutcome = 'ok' | 'failed' | 'unfinished';

/** Why the model could not be reached. */
export type Failure = 'rate_limit' | 'outage' | 'error';

export interface ToolCall {
  /** Empty where the host gives none. */
  readonly id: string;
  readonly tool: string;
  /** The tool's input, as the host sent it. It is never logged. */
  readonly input: Fields;
  /** Absolute paths. */
  readonly files: readonly string[];
  /** The POSIX shell command, if the call runs one. */
  readonly command?: string;
  /** A few words on any other call: a folder, a skill's name. */
  readonly subject?: string;
  /** How the call ended, if this event says so. */
  readonly outcome?: CallOutcome;
  readonly durationMs?: number;
  readonly exitCode?: number;
}

/** How a call ended, where only the host's transcript says so. */
export type CallResult = Pick<ToolCall, 'id' | 'tool' | 'outcome' | 'exitCode' | 'durationMs'>;

export interface Agent {
  readonly id: string;
  readonly type: string;
}

export interface Payload {
  /** One call for a tool event, any number for a batch, and none otherwise. */
  readonly calls: readonly ToolCall[];
  /** The folder that the agent is in. */
  readonly cwd: string;
  /** The subagent that the event belongs to. */
  readonly agent?: Agent;
  /** The same for all events that one prompt led to. */
  readonly turn?: string;
  /** Why a session started, ended or is compacted, such as `resume` or `manual`. On StopFailure, a `Failure`. */
  readonly cause?: string;
  /** Set on a StopFailure after which the host may yet try again. */
  readonly mayRetry?: boolean;
  /** Set on a Stop whose last words are a question. */
  readonly asksUser?: boolean;
  readonly hostPid?: number;
  /** The path of the host's own record of the session. */
  readonly transcript?: string;
  /** What the user has just sent. It is never logged. */
  readonly prompt?: string;
}

/** One event from any host. */
export interface Envelope<P = Payload> {
  readonly schemaVersion: 1;
  readonly provider: HostId;
  readonly event: HostEventName;
  /** The host's id for the session. */
  readonly providerRef: string;
  readonly projectPath: string;
  /** In ISO 8601. */
  readonly receivedAt: string;
  readonly payload: P;
}

/** What a hook answers: nothing, or text for the agent's context. Only the read-only agent's guard denies a call. */
export type Decision =
  { readonly action: 'observe' } | { readonly action: 'replace' | 'deny'; readonly text: string };

export type ParsedInput = Pick<Envelope, 'event' | 'providerRef' | 'payload'>;

/** The only code that knows a host's wire format. */
export interface Adapter {
  readonly provider: HostId;
  /** For a script whose command names no host. */
  recognises(input: Fields): boolean;
  /** Nothing, where the event is another program's, or fires though nothing has happened. Throws a refusal for an unknown event. */
  read(input: Fields, variables: Variables): ParsedInput | undefined;
  /** What has become known about the calls of a turn or session that ends. */
  verdicts?(envelope: Envelope): CallResult[];
  answer(decision: Decision, event: HostEventName): Fields;
}
