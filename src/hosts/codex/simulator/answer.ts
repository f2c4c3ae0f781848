// The host takes an answer whole or not at all.
import { asFields, asText, type Fields } from '../../../platform/unknown';
import type { Shape } from '../../hook-facts';
import { accepts, anything, flag, object, oneOf, orNull, table, text } from '../../shapes';

const closed = (keys: Record<string, Shape>, required?: string[]): Shape => ({
  ...orNull(object(keys, required)),
  isClosed: true,
});
const specific = (keys: Record<string, Shape>): Record<string, Shape> => ({
  hookSpecificOutput: closed({ hookEventName: text(), ...keys }, ['hookEventName']),
});

const WORDS = orNull(text());
const COMMON = { continue: flag(), stopReason: WORDS, suppressOutput: flag(), systemMessage: WORDS };
const BLOCK = { decision: orNull(oneOf(['block'])), reason: WORDS };
const CONTEXT = { additionalContext: WORDS };

const FIELDS = new Map(
  Object.entries<Record<string, Shape>>({
    PreToolUse: {
      ...BLOCK,
      ...specific({
        ...CONTEXT,
        permissionDecision: orNull(oneOf(['allow', 'deny'])),
        permissionDecisionReason: WORDS,
        updatedInput: anything(),
      }),
    },
    PermissionRequest: specific({ decision: table() }),
    PostToolUse: { ...BLOCK, ...specific(CONTEXT) },
    UserPromptSubmit: { ...BLOCK, ...specific(CONTEXT) },
    SessionStart: specific(CONTEXT),
    SubagentStart: specific(CONTEXT),
    Stop: BLOCK,
    SubagentStop: BLOCK,
  }),
);

/** Why the host discards this answer, if it does. */
export function faultIn(event: string, answer: Fields): string | undefined {
  const fault = misfit(closed({ ...COMMON, ...FIELDS.get(event) }), answer, event);
  const inner = asFields(answer.hookSpecificOutput);
  const faults: [unknown, string][] = [
    [answer.decision && !asText(answer.reason), 'a block needs a "reason"'],
    [
      inner.permissionDecision === 'deny' && !asText(inner.permissionDecisionReason),
      '"deny" needs a "permissionDecisionReason"',
    ],
    [inner.permissionDecision === 'allow' && !inner.updatedInput, '"allow" counts only with "updatedInput"'],
    [inner.updatedInput && inner.permissionDecision !== 'allow', '"updatedInput" counts only with "allow"'],
    [
      ['PreToolUse', 'PermissionRequest'].includes(event) &&
        (answer.continue === false || answer.stopReason || answer.suppressOutput),
      `"continue", "stopReason" and "suppressOutput" are not supported on ${event}`,
    ],
  ];
  return fault ?? faults.find(([holds]) => holds)?.[1];
}

function misfit({ keys, required = [] }: Shape, fields: Fields, event: string): string | undefined {
  for (const [key, value] of Object.entries(fields)) {
    const shape = keys?.get(key);
    if (!shape) return `"${key}" is no field of an answer on ${event}`;
    if (accepts(shape, value)) continue;
    const inner = shape.keys && misfit(shape, asFields(value), event);
    return inner ?? `"${key}" cannot be ${JSON.stringify(value)}`;
  }
  const lacking = required.find((key) => !(key in fields));
  return lacking && `"${lacking}" is missing`;
}
