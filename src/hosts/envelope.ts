import type { Variables } from '../base/environment';
import type { Fields } from '../base/unknown';

export type HostId = 'claude' | 'codex' | 'gemini';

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

export type Outcome = 'ok' | 'failed' | 'unfinished';

export interface ToolCall {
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
  readonly outcome?: Outcome;
  readonly durationMs?: number;
  readonly exitCode?: number;
}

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
  /** Why a session started or ended, such as `resume`, `clear` or `compact`. */
  readonly cause?: string;
  readonly hostPid?: number;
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

/** What a hook answers: nothing, or text for the agent's context. */
export type Decision = { readonly action: 'observe' } | { readonly action: 'replace'; readonly text: string };

/** The only code that knows a host's wire format. */
export interface Adapter {
  readonly provider: HostId;
  recognises(input: Fields, variables: Variables): boolean;
  /** Throws a refusal if the input is not an event that Tackle handles. */
  read(input: Fields, variables: Variables): Pick<Envelope, 'event' | 'providerRef' | 'payload'>;
  answer(decision: Decision, event: HostEventName): Fields;
}
