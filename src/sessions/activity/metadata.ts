import type { Envelope, ToolCall } from '../../hosts/envelope';
import { ADAPTERS } from '../../hosts/generated/adapters';
import { resolveSymlinks, isInside, projectRelative } from '../../platform/paths';
import { redactedLine, redactTokens } from '../../platform/secrets/redact';
import { clip } from '../../platform/text';
import { currentTask } from '../current-task';
import { hostProcessOf } from '../host-process';
import { hostProcessFound } from '../running';
import { keyOf, sessionOf } from '../store';
import { outlineCommand } from './command-outline';
import type { LogEntry, LoggedCall } from './entry';

const MAX_SUMMARY = 120;
const MAX_NAME = 200;
const MAX_PATH = 1000;
const ENDS = ['Stop', 'SubagentStop', 'Interrupt', 'SessionEnd'];

/** What may be logged of an event. Each field is named here, so nothing gets in by default. */
export function metadataOf(envelope: Envelope): LogEntry {
  const { calls, agent, turn, cause, hostPid } = envelope.payload;
  const task = calls.length > 0 ? currentTask(envelope.projectPath, keyOf(envelope)) : undefined;
  return {
    schemaVersion: envelope.schemaVersion,
    provider: envelope.provider,
    event: envelope.event,
    providerRef: clip(envelope.providerRef, MAX_NAME),
    projectPath: envelope.projectPath,
    receivedAt: envelope.receivedAt,
    payload: {
      calls: calls.map((call) => loggedCall(call, envelope)),
      agent: agent && { id: clip(agent.id, MAX_NAME), type: clip(agent.type, MAX_NAME) },
      task: task && { id: clip(task.id, MAX_NAME), title: safeSummary(task.title) },
      turn: turn && clip(turn, MAX_NAME),
      cause: cause && clip(cause, MAX_NAME),
      // Another process may be the one that resumes a session.
      hostProcess:
        hostProcessOf(hostPid) ??
        (envelope.event === 'SessionStart' ? undefined : hostProcessFound(sessionOf(envelope))),
    },
  };
}

/** An entry for what a host tells only its transcript about calls, once their turn has ended. */
export function lateVerdicts(envelope: Envelope): LogEntry[] {
  const adapter = ADAPTERS[envelope.provider];
  const verdicts = ENDS.includes(envelope.event) ? (adapter.verdicts?.(envelope) ?? []) : [];
  if (verdicts.length === 0) return [];
  const entry = metadataOf(envelope);
  const calls = verdicts.map((verdict) => ({
    ...loggedCall({ ...verdict, input: {}, files: [] }, envelope),
    isVerdict: true,
  }));
  return [{ ...entry, event: 'PostToolBatch', payload: { ...entry.payload, calls } }];
}

/** A line of free text that is safe to log. */
export function safeSummary(text: string): string {
  return redactedLine(text.slice(0, 10 * MAX_SUMMARY), MAX_SUMMARY);
}

function loggedCall(call: ToolCall, { projectPath, payload }: Envelope): LoggedCall {
  return {
    id: clip(call.id, MAX_NAME),
    tool: clip(call.tool, MAX_NAME),
    ...describeCall(call, projectPath, payload.cwd),
    outcome: call.outcome,
    durationMs: call.durationMs,
    exitCode: call.exitCode,
  };
}

/** What may be stored of a call's input. */
export function describeCall(
  { files, command, subject = '' }: Pick<ToolCall, 'files' | 'command' | 'subject'>,
  project: string,
  cwd: string,
): Pick<LoggedCall, 'files' | 'summary'> {
  return {
    files: files.map((file) => loggedName(project, file)),
    summary: safeSummary(command ? outlineCommand(command, cwd) : subject),
  };
}

/** The host may name a file by its real path in a project that was opened through a link. */
export function loggedName(project: string, path: string): string {
  const file = clip(path, MAX_PATH);
  return redactTokens(projectRelative(isInside(project, file) ? project : resolveSymlinks(project), file));
}
