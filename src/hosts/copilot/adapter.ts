// Tackle wires Claude Code's spelling of the events, since only its payloads say which event they are.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { asFields, asText, type Fields } from '../../platform/unknown';
import type { Adapter, Failure, HostEventName, ToolCall } from '../envelope';
import { readCommonFields, requireCall, sameNames, type EventNames } from '../wire-format';
import { sessionsFolder } from './config-folder';
import { ownName } from './tool-names';

export const COPILOT_EVENTS: EventNames = {
  ...sameNames('SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'),
  ...sameNames('Stop', 'SubagentStop', 'PreCompact', 'SessionEnd'),
  StopFailure: 'ErrorOccurred',
};

export const copilotAdapter: Adapter = {
  provider: 'copilot',

  recognises: ({ timestamp, transcript_path: path = 'events.jsonl' }) =>
    timestamp !== undefined && String(path).endsWith('events.jsonl'),

  read(input, variables) {
    const { event, providerRef, payload } = readCommonFields(input, COPILOT_EVENTS);
    // A subagent has a prompt and a stop of its own, which are not the user's turn.
    if (payload.agent && (event === 'UserPromptSubmit' || event === 'Stop')) return undefined;
    if (event === 'StopFailure' && input.error_context !== 'model_call') return undefined;
    const parent = event === 'SubagentStop' ? undefined : asText(input.parent_agent_id);
    const home = variables.HOME ?? variables.USERPROFILE ?? '';
    const folder = join(sessionsFolder({ home, variables }), parent ?? providerRef);
    // The calls of a subagent's own subagent name no session. The transcript has them.
    if (parent && !existsSync(folder)) return undefined;
    return {
      event,
      providerRef: parent ?? providerRef,
      payload: {
        ...payload,
        calls: event.includes('ToolUse')
          ? [{ ...callOf(input, payload.cwd, variables.OS === 'Windows_NT'), ...endingOf(event, input) }]
          : [],
        transcript: payload.transcript ?? join(folder, 'events.jsonl'),
        ...(payload.cause === 'new' && { cause: 'startup' }),
        ...(event === 'StopFailure' && { cause: failureOf(asFields(input.error)), mayRetry: true }),
      },
    };
  },

  // It has no way to show the user a note, and the end of a turn takes no context.
  answer: (decision, event) =>
    decision.action !== 'observe' && /Start|Prompt|ToolUse/.test(event)
      ? { additionalContext: decision.text }
      : {},
};

/** The error has no status, only the provider's words. */
function failureOf({ message }: Fields): Failure {
  if (/rate.?limit|quota|\b429\b/i.test(String(message))) return 'rate_limit';
  return /overloaded|unavailable|\b5\d\d\b/i.test(String(message)) ? 'outage' : 'error';
}

/** A command that fails counts as a success: its code is only in the text. */
function endingOf(event: HostEventName, input: Fields): Pick<ToolCall, 'outcome' | 'exitCode'> {
  if (event !== 'PostToolUse') return event === 'PreToolUse' ? {} : { outcome: 'failed' };
  const text = input.tool_name === 'Bash' ? asText(asFields(input.tool_result).text_result_for_llm) : '';
  const exitCode = Number(/ exit code (-?\d+)>\s*$/.exec(text?.slice(-200) ?? '')?.[1]);
  return exitCode ? { outcome: 'failed', exitCode } : { outcome: 'ok' };
}

function callOf({ tool_name, tool_input }: Fields, cwd: string, isWindows: boolean): ToolCall {
  const name = ownName(requireCall(tool_name));
  const isPatch = name === 'edit' && !asFields(tool_input).path;
  const tool = isPatch ? 'apply_patch' : name === 'bash' && isWindows ? 'powershell' : name;
  return { id: '', ...describeCall(tool, tool_input, cwd) };
}

export function describeCall(tool: string, args: unknown, cwd: string): Omit<ToolCall, 'id'> {
  const input = asFields(args);
  const patch = tool === 'apply_patch' ? (asText(args) ?? asText(input.input) ?? '') : '';
  const paths = /^(view|edit|create)$/.test(tool)
    ? [asText(input.path) ?? []].flat()
    : (patch.match(/(?<=^\*\*\* (?:\w+ File|Move to): ).+/gm) ?? []);
  const named: Fields = { glob: input.pattern, skill: input.skill, task: input.agent_type };
  return {
    tool,
    input,
    files: paths.map((path) => resolve(cwd, path)),
    command: tool === 'bash' ? asText(input.command) : undefined,
    subject: asText(named[tool]),
  };
}
