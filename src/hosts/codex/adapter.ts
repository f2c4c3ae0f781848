import { resolve } from 'node:path';
import { asFields, asText, type Fields } from '../../platform/unknown';
import type { Adapter, Failure, HostEventName, Payload, ToolCall } from '../envelope';
import {
  commonAnswer,
  failureOfStatus,
  readCommonFields,
  requireCall,
  sameNames,
  type EventNames,
} from '../wire-format';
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

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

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

/** The host words its errors for people, and names the status only in some. */
export function failureIn(message: string): Failure {
  if (/(usage|rate) limit|quota/i.test(message)) return 'rate_limit';
  if (/high demand|at capacity|overloaded/i.test(message)) return 'outage';
  return failureOfStatus(Number(/status:? (\d{3})\b/.exec(message)?.[1]));
}

function callsOf(event: HostEventName, input: Fields, { cwd, transcript }: Payload): ToolCall[] {
  if (event !== 'PreToolUse' && event !== 'PostToolUse') return [];
  const [id, tool] = [requireCall(input.tool_use_id), requireCall(input.tool_name)];
  const given = asFields(input.tool_input);
  const text = asText(given.command) ?? '';
  const named =
    tool === 'apply_patch' ? Array.from(text.matchAll(PATCHED_FILE), ([, path = '']) => path.trim()) : [];
  const call = {
    id,
    tool,
    input: given,
    files: [...new Set(named)].map((path) => resolve(cwd, path)),
    command: tool === 'Bash' ? text : undefined,
    subject: asText(given.agent_type),
  };
  if (event === 'PreToolUse') return [call];
  // Only the transcript has a command's exit code. Until it does, the outcome is not known.
  if (tool === 'Bash') return [{ ...call, ...verdictsIn(transcript, id)[0] }];
  return [{ ...call, outcome: asFields(input.tool_response).isError ? 'failed' : 'ok' }];
}
