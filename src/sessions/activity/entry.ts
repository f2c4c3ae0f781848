import type { Agent, CallOutcome } from '../../hosts/envelope';
import { attempt } from '../../platform/errors';
import { isFields } from '../../platform/unknown';
import type { HostProcess } from '../host-process';

export interface LoggedCall {
  /** Empty where the host gives its calls none. */
  readonly id: string;
  readonly tool: string;
  readonly files: readonly string[];
  readonly summary: string;
  readonly outcome?: CallOutcome;
  readonly durationMs?: number;
  readonly exitCode?: number;
  /** Says afterwards how a call went, and overrules what its own events said. */
  readonly isVerdict?: boolean;
}

/** One line of a log: an envelope whose payload is cut down to metadata. */
export interface LogEntry {
  readonly schemaVersion: 1;
  readonly provider: string;
  readonly event: string;
  readonly providerRef: string;
  readonly projectPath: string;
  readonly receivedAt: string;
  readonly payload: {
    readonly calls: readonly LoggedCall[];
    readonly agent?: Agent;
    readonly task?: { readonly id: string; readonly title: string };
    readonly turn?: string;
    readonly cause?: string;
    readonly hostProcess?: HostProcess;
  };
}

export const MAX_DURATION_MS = 365 * 24 * 60 * 60 * 1000;
const OUTCOMES: readonly unknown[] = [undefined, 'ok', 'failed', 'unfinished'];
const ISO_TIME = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?Z$/;

/** Nothing for a line that is torn, or is not Tackle's. */
export function parseEntry(line: string): LogEntry | undefined {
  const value = attempt((): unknown => JSON.parse(line.trim()));
  return isEntry(value) ? value : undefined;
}

// A schema library copies what it checks, which is too slow for a log of 200,000 lines.
function isEntry(entry: unknown): entry is LogEntry {
  if (!isFields(entry) || !isFields(entry.payload)) return false;
  const { calls, agent, task, turn, cause, hostProcess: host } = entry.payload;
  return (
    entry.schemaVersion === 1 &&
    isText(entry.provider) &&
    isText(entry.event) &&
    isText(entry.providerRef) &&
    isText(entry.projectPath) &&
    isText(entry.receivedAt) &&
    ISO_TIME.test(entry.receivedAt) &&
    Array.isArray(calls) &&
    calls.every(isLoggedCall) &&
    (agent === undefined || (isFields(agent) && isText(agent.id) && isText(agent.type))) &&
    (task === undefined || (isFields(task) && isText(task.id) && isText(task.title))) &&
    (turn === undefined || isText(turn)) &&
    (cause === undefined || isText(cause)) &&
    (host === undefined || (isFields(host) && isWithin(host.pid, 1, 2 ** 32) && isText(host.space)))
  );
}

function isLoggedCall(call: unknown): boolean {
  return (
    isFields(call) &&
    isText(call.id) &&
    isText(call.tool) &&
    Array.isArray(call.files) &&
    call.files.every(isText) &&
    isText(call.summary) &&
    OUTCOMES.includes(call.outcome) &&
    (call.durationMs === undefined || isWithin(call.durationMs, 0, MAX_DURATION_MS)) &&
    (call.exitCode === undefined || Number.isFinite(call.exitCode))
  );
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}

function isWithin(value: unknown, least: number, most: number): boolean {
  return typeof value === 'number' && value >= least && value <= most;
}
