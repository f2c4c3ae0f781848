import { relative, resolve } from 'node:path';
import { asFields, asText, type Fields } from '../../platform/unknown';
import type { Adapter, ToolCall } from '../envelope';
import { commonAnswer, readCommonFields, requireCall, sameNames, type EventNames } from '../wire-format';

export const GEMINI_EVENTS: EventNames = {
  ...sameNames('SessionStart', 'SessionEnd'),
  UserPromptSubmit: 'BeforeAgent',
  PreToolUse: 'BeforeTool',
  PostToolUse: 'AfterTool',
  PreCompact: 'PreCompress',
  Stop: 'AfterAgent',
};

export const SHELL_TOOL = 'run_shell_command';

const HOSTS_LINES =
  /(?:\nExit Code: (?<code>-?\d+))?(?:\nSignal: (?<signal>\w+))?(?:\n(?:Background PIDs|Process Group PGID): .*)*(?:\n<\/untrusted_context>)?\s*$/;

export const geminiAdapter: Adapter = {
  provider: 'gemini',

  recognises: ({ timestamp, transcript_path }) =>
    timestamp !== undefined && /[\\/]chats[\\/]/.test(asText(transcript_path) ?? ''),

  read(input) {
    const { event, providerRef, payload } = readCommonFields(input, GEMINI_EVENTS);
    // That fires before every request, whether or not anything is compressed.
    if (event === 'PreCompact' && payload.cause !== 'manual') return undefined;
    const call = event === 'PreToolUse' || event === 'PostToolUse' ? callOf(input, payload.cwd) : undefined;
    const ending = event === 'PostToolUse' && call && endingOf(call.tool, asFields(input.tool_response));
    return {
      event,
      providerRef,
      payload: {
        ...payload,
        calls: call ? [{ ...call, ...ending }] : [],
        prompt: payload.prompt && typedPart(payload.prompt),
      },
    };
  },

  answer: (decision, event) => commonAnswer(decision, event, GEMINI_EVENTS[event]),
};

/** The host puts what hooks have said, and the files that a prompt names with `@`, around the user's words. */
export function typedPart(prompt: string): string {
  return prompt
    .replace(/<(hook|session)_context>[^]*?(<\/\1_context>|$)|--- Content from referenced files ---[^]*/g, '')
    .trim();
}

/** A command that fails has no error: the host only adds lines to its output. */
export function endingOf(tool: string, response: Fields): Pick<ToolCall, 'outcome' | 'exitCode'> {
  if (response.error) return { outcome: 'failed' };
  if (tool !== SHELL_TOOL) return { outcome: 'ok' };
  const text = asText(response.llmContent ?? response.output) ?? '';
  if (/^(<untrusted_context>\n)?Command was (automatically )?cancelled/.test(text))
    return { outcome: 'unfinished' };
  const { code, signal } = HOSTS_LINES.exec(text.slice(-2000))?.groups ?? {};
  return Number(code) || signal
    ? { outcome: 'failed', exitCode: Number(code) || undefined }
    : { outcome: 'ok' };
}

function callOf({ tool_name, tool_input }: Fields, cwd: string): ToolCall {
  const [tool, input] = [requireCall(tool_name), asFields(tool_input)];
  const file = asText(input.file_path);
  return {
    id: '',
    tool,
    input,
    files: file ? [resolve(cwd, file)] : [],
    command: tool === SHELL_TOOL ? asText(input.command) : undefined,
    subject: subjectOf(tool, input, cwd),
  };
}

export function subjectOf(tool: string, input: Fields, cwd: string): string | undefined {
  const named: Fields = { glob: input.pattern, activate_skill: input.name, invoke_agent: input.agent_name };
  const folder = asText(input.dir_path);
  return asText(named[tool]) ?? (folder && relative(cwd, resolve(cwd, folder)));
}
