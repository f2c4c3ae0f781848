import { relative, resolve } from 'node:path';
import { attempt } from '../../platform/errors';
import { asFields, asList, asNumber, asText, type Fields } from '../../platform/unknown';
import {
  EVENT_NAMES,
  type Adapter,
  type Failure,
  type HostEventName,
  type CallOutcome,
  type ToolCall,
} from '../envelope';
import { commonAnswer, readCommonFields, requireCall, sameNames } from '../wire-format';

const EVENTS = sameNames(...EVENT_NAMES);
/** In a folder named after the project's path, or named by nothing but the session's id. */
const TRANSCRIPT = /[\\/](projects[\\/]\w?-[\w-]*[\\/][\w-]+|[\da-f-]{36})\.jsonl$/;
const FIELD =
  /^(session_id|hook_event_name|cwd|permission_mode|source|reason|trigger|prompt|error|duration_ms|stop_hook_active|(tool|agent)_\w+)$/;

export const claudeAdapter: Adapter = {
  provider: 'claude',

  recognises: (input) =>
    input.prompt_id !== undefined ||
    TRANSCRIPT.test(asText(input.transcript_path) ?? '') ||
    // A payload written by hand has neither mark, but none of another program's fields either.
    Object.keys(input).every((key) => FIELD.test(key)),

  read(input, variables) {
    // Copilot CLI, Cursor and VS Code's chat also run its hooks, whose commands name this host.
    if (variables.COPILOT_CLI || input.cursor_version !== undefined) return undefined;
    if (input.timestamp !== undefined && !claudeAdapter.recognises(input)) return undefined;
    const { event, providerRef, payload } = readCommonFields(input, EVENTS);
    return {
      event,
      providerRef,
      payload: {
        ...payload,
        calls: callsOf(event, input, payload.cwd),
        turn: asText(input.prompt_id),
        cause: event === 'StopFailure' ? failureNamed(input.error) : payload.cause,
        hostPid: Number(variables.CLAUDE_PID) || undefined,
      },
    };
  },

  answer: (decision, event) =>
    decision.action === 'deny'
      ? {
          hookSpecificOutput: {
            hookEventName: event,
            permissionDecision: 'deny',
            permissionDecisionReason: decision.text,
          },
        }
      : commonAnswer(decision, event),
};

export function failureNamed(error: unknown): Failure {
  if (error === 'rate_limit') return error;
  return error === 'server_error' || error === 'overloaded' ? 'outage' : 'error';
}

export function exitCodeIn(error: string | undefined): number | undefined {
  return Number(/^Exit code (\d+)/.exec(error ?? '')?.[1]) || undefined;
}

function callsOf(event: HostEventName, input: Fields, cwd: string): ToolCall[] {
  const durationMs = asNumber(input.duration_ms);
  switch (event) {
    case 'PreToolUse':
      return [callOf(input, cwd)];
    case 'PostToolUse':
      return [
        {
          ...callOf(input, cwd),
          durationMs,
          outcome: asFields(input.tool_response).interrupted ? 'unfinished' : 'ok',
        },
      ];
    case 'PostToolUseFailure':
      return [
        {
          ...callOf(input, cwd),
          durationMs,
          exitCode: exitCodeIn(asText(input.error)),
          outcome: input.is_interrupt ? 'unfinished' : 'failed',
        },
      ];
    case 'PostToolBatch':
      return asList(input.tool_calls)
        .map(asFields)
        .map((call) => ({ ...callOf(call, cwd), outcome: rejectionOf(asText(call.tool_response) ?? '') }));
    default:
      return [];
  }
}

/** A call whose input the tool rejects fires no tool event: the batch holds its only trace. */
function rejectionOf(response: string): CallOutcome | undefined {
  if (!response.startsWith('<tool_use_error>')) return undefined;
  return /^<tool_use_error>(Cancelled|[^\n]{0,200}denied by your permission)/.test(response)
    ? 'unfinished'
    : 'failed';
}

function callOf(call: Fields, cwd: string): ToolCall {
  const [id, tool] = [requireCall(call.tool_use_id), requireCall(call.tool_name)];
  const input = asFields(call.tool_input);
  const file = asText(input.file_path) ?? asText(input.notebook_path);
  return {
    id,
    tool,
    input,
    files: file ? [resolve(cwd, file)] : [],
    command: tool === 'Bash' ? asText(input.command) : undefined,
    subject: subjectOf(tool, input, cwd),
  };
}

/** Only fields that name something. Free text, a search pattern too, may quote a file, a prompt or a password. */
export function subjectOf(tool: string, input: Fields, cwd: string): string | undefined {
  switch (tool) {
    case 'Glob':
      return asText(input.pattern);
    case 'Grep':
      return [relative(cwd, resolve(cwd, asText(input.path) ?? '.')), asText(input.glob)].join(' ');
    case 'Skill':
      return asText(input.skill);
    case 'Agent':
    case 'Task':
      return asText(input.subagent_type);
    case 'PowerShell':
      return /^[A-Za-z][\w.-]*(?=\s|$)/.exec(asText(input.command) ?? '')?.[0];
    case 'WebFetch':
      return attempt(() => new URL(asText(input.url) ?? '').host);
    default:
      return undefined;
  }
}
