import { resolve } from 'node:path';
import { asFields, asText, type Fields } from '../../platform/unknown';
import type { Adapter, HostEventName, Payload, ToolCall } from '../envelope';
import { commonAnswer, readCommonFields, requireCall, sameNames, type EventNames } from '../wire-format';
import { failureIn, filesPatchedBy } from './transcript';
import { verdictsIn } from './verdicts';

export const CODEX_EVENTS: EventNames = {
  ...sameNames(
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'PreCompact',
    'Stop',
    'SubagentStop',
    'Interrupt',
    'SessionEnd',
  ),
  StopFailure: 'PostModelRequest',
};

export const codexAdapter: Adapter = {
  provider: 'codex',

  recognises: ({ transcript_path }) => /rollout-[^\\/]*$/.test(asText(transcript_path) ?? ''),

  read(input) {
    const { event, providerRef, payload } = readCommonFields(input, CODEX_EVENTS);
    if (event === 'StopFailure' && input.status !== 'failed') return undefined;
    return {
      event,
      providerRef,
      payload: {
        ...payload,
        calls: callsOf(event, input, payload),
        turn: asText(input.turn_id),
        transcript: asText(input.agent_transcript_path) ?? payload.transcript,
        ...(event === 'StopFailure' && { cause: failureIn(asText(input.error) ?? ''), mayRetry: true }),
      },
    };
  },

  verdicts: ({ payload }) => verdictsIn(payload.transcript),

  answer: commonAnswer,
};

function callsOf(event: HostEventName, input: Fields, { cwd, transcript }: Payload): ToolCall[] {
  if (event !== 'PreToolUse' && event !== 'PostToolUse') return [];
  const [id, tool] = [requireCall(input.tool_use_id), requireCall(input.tool_name)];
  const given = asFields(input.tool_input);
  const text = asText(given.command) ?? '';
  const named = tool === 'apply_patch' ? filesPatchedBy(text) : [];
  const call = {
    id,
    tool,
    input: given,
    files: named.map((path) => resolve(cwd, path)),
    command: tool === 'Bash' ? text : undefined,
    subject: asText(given.agent_type),
  };
  if (event === 'PreToolUse') return [call];
  // Only the transcript has a command's exit code. Until it does, the outcome is not known.
  if (tool === 'Bash') return [{ ...call, ...verdictsIn(transcript, id)[0] }];
  return [{ ...call, outcome: asFields(input.tool_response).isError ? 'failed' : 'ok' }];
}
