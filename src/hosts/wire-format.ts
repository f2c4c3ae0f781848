// What the hosts' wire formats have in common.
import { resolve } from 'node:path';
import { Refusal } from '../platform/errors';
import { asText, type Fields } from '../platform/unknown';
import { EVENT_NAMES, type Decision, type Failure, type HostEventName, type ParsedInput } from './envelope';

/** A host's names for Tackle's events. */
export type EventNames = Readonly<Partial<Record<HostEventName, string>>>;

export const UNREADABLE_INPUT = 'Its input names no session, or no event that Tackle handles.';

/** Context given at the end of a turn would force another, paid, turn. */
const TAKES_CONTEXT = /^(SessionStart|UserPromptSubmit|(Pre|Post)Tool\w+)$/;

const CAUSE_FIELDS: EventNames = { SessionStart: 'source', SessionEnd: 'reason', PreCompact: 'trigger' };

export function sameNames(...events: HostEventName[]): EventNames {
  return Object.fromEntries(events.map((event) => [event, event]));
}

export function readCommonFields(input: Fields, names: EventNames): ParsedInput {
  const name = asText(input.hook_event_name);
  const event = EVENT_NAMES.find((each) => name && names[each] === name);
  const providerRef = asText(input.session_id);
  if (!event || !providerRef) throw new Refusal(UNREADABLE_INPUT);
  const agentId = asText(input.agent_id);
  return {
    event,
    providerRef,
    payload: {
      calls: [],
      cwd: resolve(asText(input.cwd) ?? '.'),
      agent: agentId ? { id: agentId, type: asText(input.agent_type) ?? 'subagent' } : undefined,
      cause: asText(input[CAUSE_FIELDS[event] ?? '']),
      prompt: event === 'UserPromptSubmit' ? asText(input.prompt) : undefined,
      transcript: asText(input.transcript_path),
      ...(event === 'Stop' && endsInQuestion(input) && { asksUser: true }),
    },
  };
}

/** A question may be followed by its choices, or by a last short sentence. */
function endsInQuestion({ last_assistant_message, prompt_response }: Fields): boolean {
  const lines = (asText(last_assistant_message ?? prompt_response) ?? '').trim().split('\n');
  const last = lines.findLast((line) => line.trim() && !/^\s*([-*]|\w[.)])\s[^?]*$/.test(line));
  return /\?[*_)"]*(\s|$)|[？؟]/.test(last ?? '');
}

/** Text for the agent where the event can take it, and else for the user. */
export function commonAnswer(
  decision: Decision,
  event: HostEventName,
  hookEventName: string = event,
): Fields {
  if (decision.action === 'observe') return {};
  return TAKES_CONTEXT.test(event)
    ? { hookSpecificOutput: { hookEventName, additionalContext: decision.text } }
    : { systemMessage: decision.text };
}

export function failureOfStatus(status: number | undefined): Failure {
  return status === 429 ? 'rate_limit' : (status ?? 0) >= 500 ? 'outage' : 'error';
}

export function requireCall(value: unknown): string {
  const text = asText(value);
  if (!text) throw new Refusal('Its input names no tool call.');
  return text;
}
