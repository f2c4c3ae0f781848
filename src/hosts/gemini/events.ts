import { describedEvents } from '../described';
import type { MatcherFacts } from '../hook-facts';
import generated from './generated/events.json';
import { tools } from './tools';

const on = (subject: string, ...values: string[]): MatcherFacts => ({ subject, values });

const TOOL_CALL = { matcher: on('tool name', ...tools.keys()), aboutCall: true };

export const events = describedEvents(generated.events, {
  BeforeTool: {
    description: 'Before a tool call, which the hook may change or block.',
    ...TOOL_CALL,
    blocks: 'blocks every call that it matches',
  },
  AfterTool: { description: 'After a tool call, also one that has failed.', ...TOOL_CALL },
  BeforeAgent: { description: 'When the user sends a prompt.', blocks: 'blocks every prompt' },
  AfterAgent: {
    description: 'When the agent has finished its answer; blocking makes it go on.',
    blocks: 'keeps the agent from stopping',
    repeatFlag: 'stop_hook_active',
  },
  SessionStart: {
    description: 'When a session starts or goes on.',
    matcher: on('way the session started', 'startup', 'resume', 'clear'),
  },
  SessionEnd: {
    description: 'When a session ends, also after an error of the API.',
    matcher: on('reason', 'exit', 'clear', 'logout', 'prompt_input_exit', 'other'),
  },
  PreCompress: {
    description:
      'On /compress as "manual", and as "auto" before every request, whether or not anything is compressed.',
    matcher: on('trigger', 'manual', 'auto'),
  },
  BeforeToolSelection: {
    description: 'Before each request, to narrow down the tools that the model may call.',
  },
  BeforeModel: {
    description: 'Before each request to the model.',
    blocks: 'blocks every request to the model',
  },
  AfterModel: { description: "On each piece of the model's answer." },
  Notification: { description: 'When the user is asked for permission.' },
});

export const eventsByOtherName = new Map(
  Object.entries({
    PreToolUse: 'BeforeTool',
    PostToolUse: 'AfterTool',
    PostToolUseFailure: 'AfterTool',
    UserPromptSubmit: 'BeforeAgent',
    Stop: 'AfterAgent',
    PreCompact: 'PreCompress',
  }),
);
