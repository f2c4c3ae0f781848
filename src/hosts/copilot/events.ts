// Most events have two spellings. Both fire, and the spelling picks the payload and the way matchers are read.
import type { EventFacts, MatcherFacts } from '../hook-facts';
import { CLAUDE_NAMES } from './tool-names';
import { tools } from './tools';

const on = (subject: string, ...values: string[]): MatcherFacts => ({ subject, values });

const ANY_CALL = { aboutCall: true, callFields: { tool: 'toolName', input: 'toolArgs' } };
const CALL = { ...ANY_CALL, matcher: on('tool name', ...tools.keys()) };
const GUARD = { blocks: 'blocks every call that it matches', blockingExits: 'all' } as const;
const STOP = { blockingExits: 'none', repeatFlag: 'stop_hook_active' } as const;

const OWN: Record<string, EventFacts> = {
  preToolUse: { description: 'Before a tool call, which the hook may change or block.', ...CALL, ...GUARD },
  postToolUse: { description: 'After a tool call, also a command that exits with an error.', ...CALL },
  postToolUseFailure: { description: 'After a tool call that could not be carried out.', ...ANY_CALL },
  permissionRequest: {
    description: 'Before a call is approved, by the user or by a rule.',
    ...CALL,
    ...GUARD,
    callFields: { tool: 'toolName', input: 'toolInput' },
  },
  userPromptSubmitted: {
    description: 'When the user sends a prompt, or a subagent gets its task.',
    blocks: 'blocks every prompt',
    blockingExits: 'none',
  },
  agentStop: {
    description: 'When the agent or a subagent has finished its answer; blocking makes it go on.',
    blocks: 'keeps the agent from stopping',
    ...STOP,
  },
  sessionStart: { description: 'With the first prompt of a new or resumed session.' },
  sessionEnd: { description: 'When a session ends, also after an error of the API.' },
  subagentStart: { description: 'When a subagent starts.', matcher: on("agent's name") },
  subagentStop: {
    description: 'When a subagent has finished; blocking makes it go on.',
    blocks: 'keeps the subagent from stopping',
    ...STOP,
  },
  preCompact: {
    description: 'Before the conversation is compacted.',
    matcher: on('trigger', 'manual', 'auto'),
  },
  errorOccurred: { description: 'When a request to the model fails, each time that it is tried.' },
  notification: {
    description: 'When the user is needed, or work in the background has ended.',
    matcher: on(
      'notification type',
      ...['permission_prompt', 'elicitation_dialog', 'agent_completed', 'agent_idle'],
      ...['shell_completed', 'shell_detached_completed'],
    ),
  },
};

const RENAMED: Partial<Record<string, string>> = {
  agentStop: 'Stop',
  userPromptSubmitted: 'UserPromptSubmit',
};

export function claudeSpelling(event: string): string {
  return RENAMED[event] ?? event.charAt(0).toUpperCase() + event.slice(1);
}

export function ownSpelling(event: string): string {
  return Object.keys(OWN).find((own) => claudeSpelling(own) === event) ?? event;
}

export const isClaudeSpelling = (event: string): boolean => ownSpelling(event) !== event;

function inClaudeSpelling(event: string, facts: EventFacts): EventFacts {
  const description = `${facts.description} It is ${event} in Claude Code's spelling.`;
  if (!facts.aboutCall) return { ...facts, description };
  const names = new Set([...tools.keys()].map((tool) => CLAUDE_NAMES.get(tool) ?? tool));
  return {
    ...facts,
    description,
    matcher: facts.matcher && on('tool name', ...names),
    // Only this event has one payload for both spellings.
    ...(event !== 'permissionRequest' && { callFields: undefined, toolNames: CLAUDE_NAMES }),
  };
}

export const events = new Map<string, EventFacts>([
  ...Object.entries(OWN),
  [
    'userPromptTransformed',
    { description: 'Before a prompt goes to the model, which the hook may rewrite.' },
  ],
  ['preMcpToolCall', { description: "Before a call of an MCP server's tool." }],
  ...Object.entries(OWN).map(
    ([event, facts]) => [claudeSpelling(event), inClaudeSpelling(event, facts)] as const,
  ),
]);

export const eventsByOtherName = new Map(
  Object.entries({
    BeforeTool: 'preToolUse',
    AfterTool: 'postToolUse',
    BeforeAgent: 'userPromptSubmitted',
    AfterAgent: 'agentStop',
    PreCompress: 'preCompact',
    StopFailure: 'errorOccurred',
  }),
);
