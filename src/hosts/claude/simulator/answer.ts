// How the host reads what a hook prints.
import * as z from 'zod/mini';
import { jsonValue } from '../../../formats/json';
import { asFields, isFields, type Fields } from '../../../platform/unknown';
import { hookFacts } from '../hook-facts';
import { SPECIFIC_FIELDS } from './effects';

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const table = z.optional(z.record(z.string(), z.unknown()));

const SPECIFIC = z.looseObject({
  hookEventName: z.string(),
  additionalContext: text,
  permissionDecision: z.optional(z.enum(['allow', 'deny', 'ask', 'defer'])),
  permissionDecisionReason: text,
  updatedInput: table,
  decision: z.optional(z.object({ behavior: z.enum(['allow', 'deny']), message: text, updatedInput: table })),
});

const ANSWER = z.object({
  continue: flag,
  stopReason: text,
  suppressOutput: flag,
  systemMessage: text,
  terminalSequence: text,
  decision: z.optional(z.enum(['approve', 'block'])),
  reason: text,
  hookSpecificOutput: z.optional(SPECIFIC),
});

export type Answer = z.infer<typeof ANSWER>;

export type Output =
  | { readonly kind: 'text'; readonly text: string; readonly hidesJson: boolean }
  /** `unread` says of each field that the host passes over why it does. */
  | { readonly kind: 'answer'; readonly answer: Answer; readonly unread: readonly string[] }
  | { readonly kind: 'rejected'; readonly why: string };

export function readOutput(event: string, stdout: string, tool = ''): Output {
  const whole = stdout.trim();
  if (!whole.startsWith('{') || !whole.endsWith('}')) {
    const inner = jsonValue(whole.slice(whole.indexOf('{'), whole.lastIndexOf('}') + 1));
    const hidesJson = Object.keys(asFields(inner)).some((key) => Object.hasOwn(ANSWER.shape, key));
    return { kind: 'text', text: whole, hidesJson };
  }
  const json = jsonValue(whole);
  if (!isFields(json))
    return { kind: 'rejected', why: 'its output looks like JSON, but is not one valid object' };
  const { heeded, unread } = sift(event, json, tool);
  const parsed = ANSWER.safeParse(heeded);
  if (!parsed.success) return { kind: 'rejected', why: parsed.error.issues.map(inWords).join(', and ') };
  const named = parsed.data.hookSpecificOutput?.hookEventName ?? event;
  if (named !== event) return { kind: 'rejected', why: `"hookEventName" is "${named}", not "${event}"` };
  return { kind: 'answer', answer: parsed.data, unread };
}

/** Whether the hook's first line sends it to the background. */
export function asksForBackground(stdout: string): boolean {
  return asFields(jsonValue(stdout.split('\n', 1).join())).async === true;
}

/** The host drops the fields that it does not know before it checks the rest. */
function sift(event: string, json: Fields, tool: string): { heeded: Fields; unread: string[] } {
  const known = ['hookEventName', ...(SPECIFIC_FIELDS.get(event) ?? [])];
  const specific = Object.entries(asFields(json.hookSpecificOutput));
  const hasFields = Array.isArray(hookFacts.payloads?.tools[tool]?.response);
  const misshapen = specific.find(
    ([key, value]) => key === 'updatedToolOutput' && hasFields && !isFields(value),
  )?.[0];
  const kept = Object.fromEntries(specific.filter(([key]) => known.includes(key) && key !== misshapen));
  const unknown = (key: string): string => `"${key}" means nothing on ${event}`;
  const isTopLevel = (key: string): boolean => Object.hasOwn(ANSWER.shape, key);
  const isEcho = json.hook_event_name === event && 'session_id' in json;
  return {
    heeded: specific.length > 0 ? { ...json, hookSpecificOutput: kept } : json,
    unread: [
      ...(isEcho ? ['the hook prints its own input, which is no answer'] : []),
      ...(misshapen
        ? [`"${misshapen}" must have the shape of the result of ${tool}, which is an object`]
        : []),
      ...Object.keys(isEcho ? {} : json)
        .filter((key) => !isTopLevel(key))
        .map((key) => (known.includes(key) ? `"${key}" belongs inside "hookSpecificOutput"` : unknown(key))),
      ...specific
        .filter(([key]) => !known.includes(key))
        .map(([key]) => (isTopLevel(key) ? `"${key}" belongs outside "hookSpecificOutput"` : unknown(key))),
    ],
  };
}

function inWords(issue: z.core.$ZodIssue): string {
  const field = `"${issue.path.join('.')}"`;
  if (issue.code === 'invalid_value')
    return `${field} must be ${issue.values.map((value) => `"${String(value)}"`).join(' or ')}`;
  if (issue.code !== 'invalid_type') return `${field} is not valid`;
  if (issue.path.at(-1) === 'hookEventName') return `${field} must be there, with the event's name`;
  const isScalar = issue.expected === 'string' || issue.expected === 'boolean';
  return `${field} must be ${isScalar ? `a ${issue.expected}` : 'an object'}`;
}
