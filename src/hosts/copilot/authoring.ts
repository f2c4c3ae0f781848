import type { Authoring } from '../authoring';
import { events, ownSpelling } from './events';

const CONTEXT = ['To tell the model something, print:', '  {"additionalContext": "Some text."}'];
const BLOCK = [
  'To block, print this. An exit code blocks nothing here.',
  '  {"decision": "block", "reason": "The reason."}',
];

const ADVICE: Partial<Record<string, readonly string[]>> = {
  preToolUse: [
    'To block, print this. Any exit code but 0 blocks too, but tells the model no reason.',
    '  {"permissionDecision": "deny", "permissionDecisionReason": "The reason."}',
  ],
  permissionRequest: [
    'To answer in place of the user, print this, with "allow" or "deny":',
    '  {"behavior": "deny", "message": "The reason."}',
  ],
  userPromptSubmitted: [...CONTEXT, ...BLOCK],
  userPromptTransformed: ['To rewrite the prompt, print:', '  {"modifiedTransformedPrompt": "Some text."}'],
  agentStop: BLOCK,
  subagentStop: BLOCK,
  sessionStart: CONTEXT,
  subagentStart: CONTEXT,
  postToolUse: CONTEXT,
  postToolUseFailure: CONTEXT,
};

export const authoring: Authoring = {
  answerAdvice: new Map(
    Array.from(events.keys(), (event) => [
      event,
      ADVICE[ownSpelling(event)] ?? ['Act on this event here: log, notify or clean up.'],
    ]),
  ),
};
