import { relative, resolve } from 'node:path';
import { attempt, Refusal } from '../../base/errors';
import { asFields, asList, asNumber, asText, type Fields } from '../../base/unknown';
import { EVENT_NAMES, type Adapter, type HostEventName, type Outcome, type ToolCall } from '../envelope';

export const claudeAdapter: Adapter = {
  provider: 'claude',

  // Copilot CLI and Cursor also run the hooks in Claude Code's settings.
  recognises: (input, variables) => !variables.COPILOT_CLI && input.cursor_version === undefined,

  read(input, variables) {
    const event = EVENT_NAMES.find((name) => name === input.hook_event_name);
    const providerRef = asText(input.session_id);
    if (!event || !providerRef)
      throw new Refusal('Its input names no session, or no event that Tackle handles.');
    const agentId = asText(input.agent_id);
    const cwd = resolve(asText(input.cwd) ?? '.');
    return {
      event,
      providerRef,
      payload: {
        calls: callsOf(event, input, cwd),
        cwd,
        agent: agentId ? { id: agentId, type: asText(input.agent_type) ?? 'subagent' } : undefined,
        turn: asText(input.prompt_id),
        cause:
          event === 'SessionStart' || event === 'SessionEnd'
            ? asText(input.source ?? input.reason)
            : undefined,
        prompt: event === 'UserPromptSubmit' ? asText(input.prompt) : undefined,
        hostPid: Number(variables.CLAUDE_PID) || undefined,
      },
    };
  },

  answer(decision, event) {
    if (decision.action === 'observe') return {};
    // Context given at the end of a turn would force another, paid, turn, so there it goes to the user.
    if (event === 'Stop' || event === 'SubagentStop') return { systemMessage: decision.text };
    return { hookSpecificOutput: { hookEventName: event, additionalContext: decision.text } };
  },
};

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
    case 'PostToolUseFailure': {
      const exitCode = Number(/^Exit code (\d+)/.exec(asText(input.error) ?? '')?.[1]) || undefined;
      return [
        {
          ...callOf(input, cwd),
          durationMs,
          exitCode,
          outcome: input.is_interrupt ? 'unfinished' : 'failed',
        },
      ];
    }
    case 'PostToolBatch':
      return asList(input.tool_calls)
        .map(asFields)
        .map((call) => ({ ...callOf(call, cwd), outcome: rejectionOf(asText(call.tool_response) ?? '') }));
    default:
      return [];
  }
}

/** A call whose input the tool rejects fires no tool event: the batch holds its only trace. */
function rejectionOf(response: string): Outcome | undefined {
  if (!response.startsWith('<tool_use_error>')) return undefined;
  return /^<tool_use_error>(Cancelled|[^\n]{0,200}denied by your permission)/.test(response)
    ? 'unfinished'
    : 'failed';
}

function callOf(call: Fields, cwd: string): ToolCall {
  const id = asText(call.tool_use_id);
  const tool = asText(call.tool_name);
  if (!id || !tool) throw new Refusal('Its input names no tool call.');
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
function subjectOf(tool: string, input: Fields, cwd: string): string | undefined {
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
