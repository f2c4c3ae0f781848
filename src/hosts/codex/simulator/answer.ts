// The host takes an answer whole or not at all.
import { asFields, asText, type Fields } from '../../../platform/unknown';
import type { Shape } from '../../hook-facts';
import { accepts, objectFrom } from '../../shapes';
import generated from '../generated/answers.json';

const ANSWERS = new Map(
  Object.entries(generated.answers).map(([event, shape]) => [event, objectFrom(shape)]),
);
/** For an event without a schema of its own. */
const PLAIN = objectFrom(generated.answers.PreCompact);

/** Why the host discards this answer, if it does. */
export function faultIn(event: string, answer: Fields): string | undefined {
  const fault = misfit(ANSWERS.get(event) ?? PLAIN, answer, event);
  const inner = asFields(answer.hookSpecificOutput);
  const faults: [unknown, string][] = [
    [answer.decision === 'approve', '"decision" cannot be "approve"'],
    [inner.permissionDecision === 'ask', '"permissionDecision" cannot be "ask"'],
    [inner.updatedMCPToolOutput, '"updatedMCPToolOutput" is not supported'],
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
