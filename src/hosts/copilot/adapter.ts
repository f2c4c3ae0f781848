// Tackle wires Claude Code's spelling of the events, since only its payloads say which event they are.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { asFields, asText, isFields, type Fields } from '../../platform/unknown';
import type { Adapter, HostEventName, ToolCall } from '../envelope';
import { readCommonFields, requireCall, sameNames, type EventNames } from '../wire-format';
import { sessionsFolder } from './config-folder';
import { ownName } from './tool-names';

export const COPILOT_EVENTS: EventNames = {
  ...sameNames('SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'),
  ...sameNames('Stop', 'SubagentStop', 'PreCompact', 'SessionEnd'),
  StopFailure: 'ErrorOccurred',
};

/** An error has no status, only the provider's words. */
const RATE_LIMIT = /rate.?limit|quota|\b429\b/i;

export const copilotAdapter: Adapter = {
  provider: 'copilot',

  recognises: ({ timestamp, transcript_path: path = 'events.jsonl' }) =>
    timestamp !== undefined && String(path).endsWith('events.jsonl'),

  read(input, variables) {
    // Then the command is in Claude Code's settings. One that 0.1.0 wired there names no host.
    if (variables.COPILOT_CLI && !variables.COPILOT_HOOK_DIR) return undefined;
    const { event, providerRef, payload } = readCommonFields(input, COPILOT_EVENTS);
    // A subagent has a prompt and a stop of its own, which are not the user's turn.
    if (payload.agent && (event === 'UserPromptSubmit' || event === 'Stop')) return undefined;
    // That fires for each try. At a rate limit the session stalls, and any other failure is left to the transcript.
    if (event === 'StopFailure' && isFields(input.error) && !RATE_LIMIT.test(String(input.error.message)))
      return undefined;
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
        ...(event === 'StopFailure' && { cause: 'rate_limit' }),
      },
    };
  },

  // It has no way to show the user a note, and the end of a turn takes no context.
  answer: (decision, event) =>
    decision.action !== 'observe' && /Start|Prompt|ToolUse/.test(event)
      ? { additionalContext: decision.text }
      : {},
};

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
  const call = describeCall(tool, tool_input);
  return { ...call, id: '', files: call.files.map((path) => resolve(cwd, path)) };
}

/** Its `files` are as the model wrote them. */
export function describeCall(tool: string, args: unknown): Omit<ToolCall, 'id'> {
  const input = asFields(args);
  const patch = tool === 'apply_patch' ? (asText(args) ?? asText(input.input) ?? '') : '';
  const files = /^(view|edit|create)$/.test(tool)
    ? [asText(input.path) ?? []].flat()
    : (patch.match(/(?<=^\*\*\* (?:\w+ File|Move to): ).+/gm) ?? []);
  const named: Fields = { glob: input.pattern, skill: input.skill, task: input.agent_type };
  return {
    tool,
    input,
    files,
    command: tool === 'bash' ? asText(input.command) : undefined,
    subject: asText(named[tool]),
  };
}
