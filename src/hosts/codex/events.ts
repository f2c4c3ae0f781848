import { describedEvents, describedTools } from '../described';
import type { MatcherFacts } from '../hook-facts';
import generated from './generated/events.json';
import generatedTools from './generated/tools.json';

/** By the names that hooks see. */
export const tools = describedTools(generatedTools.names, {
  Bash: 'Runs a shell command. Files are read and searched this way too.',
  apply_patch: 'Creates, changes or deletes files. Edit and Write match it too.',
  list_agent_models: 'Lists the models that a subagent may have.',
  spawn_agent: 'Starts a subagent. Agent matches it too.',
  update_plan: 'Rewrites the plan.',
  view_image: 'Shows the model an image.',
});

const on = (subject: string, ...values: string[]): MatcherFacts => ({ subject, values });

const TOOL_CALL = { matcher: on('tool name', ...tools.keys()), aboutCall: true };
const COMPACTION = on('trigger', 'manual', 'auto');
const BRIEF = { graceSeconds: 1, maxSeconds: 3 };

export const events = describedEvents(generated.events, {
  PreToolUse: {
    description: 'Before a tool call, which the hook may block.',
    ...TOOL_CALL,
    blocks: 'blocks every call that it matches',
  },
  PermissionRequest: {
    description: 'When a call needs approval, which the hook may give or refuse in its JSON answer.',
    ...TOOL_CALL,
  },
  PostToolUse: { description: 'After a shell command has ended, or a patch has been applied.', ...TOOL_CALL },
  UserPromptSubmit: {
    description: 'When the user sends a prompt; what the hook prints is added to it.',
    blocks: 'blocks every prompt',
    readsOutput: true,
  },
  SessionStart: {
    description: 'When a session starts or goes on; what the hook prints reaches the model.',
    matcher: on('way the session started', 'startup', 'resume', 'clear', 'compact', 'fork'),
    readsOutput: true,
  },
  SessionEnd: {
    description: 'When a session ends.',
    matcher: on('reason', 'other'),
    alwaysWaits: true,
    ...BRIEF,
  },
  Stop: {
    description: 'When the agent has finished its answer; blocking makes it go on.',
    blocks: 'keeps the agent from stopping',
    repeatFlag: 'stop_hook_active',
  },
  Interrupt: { description: 'When the user interrupts a turn.', ...BRIEF },
  SubagentStart: { description: 'When a subagent starts.', matcher: on('agent name'), readsOutput: true },
  SubagentStop: {
    description: 'When a subagent has finished; blocking makes it go on.',
    matcher: on('agent name'),
    blocks: 'keeps the subagent from stopping',
    repeatFlag: 'stop_hook_active',
  },
  PreCompact: { description: 'Before the conversation is compacted.', matcher: COMPACTION },
  PostCompact: { description: 'After the conversation has been compacted.', matcher: COMPACTION },
  PreModelRequest: { description: 'Before each request to the model.' },
  PostModelRequest: { description: 'After each request to the model, also one that has failed.' },
});
