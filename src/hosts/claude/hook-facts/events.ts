import { describedEvents } from '../../described';
import type { MatcherFacts } from '../../hook-facts';
import generated from '../generated/events.json';
import { tools } from './tools';

const on = (subject: string, ...values: string[]): MatcherFacts => ({ subject, values });

const TOOL_CALL = { matcher: on('tool name', ...tools.keys()), aboutCall: true };
const COMPACTION = on('trigger', 'manual', 'auto');

export const events = describedEvents(generated.events, {
  PreToolUse: {
    description: 'Before a tool call, which the hook may allow, change or block.',
    ...TOOL_CALL,
    blocks: 'blocks every call that it matches',
    strict: true,
  },
  PostToolUse: { description: 'After a tool call has succeeded.', ...TOOL_CALL },
  PostToolUseFailure: { description: 'After a tool call has failed.', ...TOOL_CALL },
  PostToolBatch: {
    description: 'After all the calls of one answer have ended, before the model is asked again.',
    blocks: 'stops the agent after every batch of calls',
  },
  PermissionRequest: {
    description: 'When a call needs permission, which the hook may give or refuse in its JSON answer.',
    ...TOOL_CALL,
    strict: true,
  },
  PermissionDenied: { description: 'After auto mode has refused a tool call.', ...TOOL_CALL },
  PreSkillShellCommand: {
    description: 'Before a shell command in the text of a skill runs.',
    matcher: on('tool name'),
    aboutCall: true,
    blocks: 'blocks every shell command in a skill',
    strict: true,
  },
  UserPromptSubmit: {
    description: 'When the user sends a prompt; what the hook prints is added to it.',
    blocks: 'blocks every prompt',
    readsOutput: true,
  },
  UserPromptExpansion: {
    description: 'When a typed /command turns into its prompt.',
    matcher: on('command name'),
    blocks: 'blocks every command that it matches',
    readsOutput: true,
  },
  SessionStart: {
    description: 'When a session starts or goes on; what the hook prints reaches the model.',
    matcher: on('way the session started', 'startup', 'resume', 'clear', 'compact', 'fork'),
    readsOutput: true,
  },
  SessionEnd: {
    description: 'When a session ends.',
    matcher: on('reason', 'clear', 'resume', 'logout', 'prompt_input_exit', 'other'),
    graceSeconds: 1.5,
  },
  Setup: {
    description: 'When the program is started with --init or --maintenance.',
    matcher: on('trigger', 'init', 'maintenance'),
  },
  Stop: {
    description: 'When the agent has finished its answer; blocking makes it go on.',
    blocks: 'keeps the agent from stopping',
    repeatFlag: 'stop_hook_active',
    inAgent: 'SubagentStop',
  },
  StopFailure: {
    description: 'When a turn ends in an API error; the answer of the hook is ignored.',
    matcher: on(
      'kind of error',
      'rate_limit',
      'server_error',
      'authentication_failed',
      'billing_error',
      'invalid_request',
      'model_not_found',
      'max_output_tokens',
      'unknown',
    ),
  },
  Interrupt: { description: 'When the user interrupts a turn; no Stop follows.', matcher: on('cause') },
  SubagentStart: { description: 'When a subagent starts.', matcher: on('agent name') },
  SubagentStop: {
    description: 'When a subagent has finished; blocking makes it go on.',
    matcher: on('agent name'),
    blocks: 'keeps the subagent from stopping',
    repeatFlag: 'stop_hook_active',
  },
  PreCompact: {
    description: 'Before the conversation is compacted; what the hook prints reaches the summariser.',
    matcher: COMPACTION,
    blocks: 'blocks every compaction',
    readsOutput: true,
  },
  PostCompact: {
    description: 'After the conversation has been compacted.',
    matcher: COMPACTION,
    readsOutput: true,
  },
  PreModelSwitch: {
    description: 'Before the session changes its model.',
    matcher: on('model name'),
    blocks: 'blocks every change of model',
  },
  PostModelSwitch: {
    description: 'After the session has changed its model.',
    matcher: on('model name'),
    readsOutput: true,
  },
  Notification: {
    description: 'When the user is notified, as when the agent waits for an answer.',
    matcher: on(
      'kind of notification',
      'permission_prompt',
      'idle_prompt',
      'auth_success',
      'elicitation_dialog',
      'elicitation_complete',
      'elicitation_response',
    ),
  },
  MessageDisplay: { description: 'While the text of an answer is being shown.' },
  TeammateIdle: {
    description: 'When a member of an agent team is about to go idle.',
    blocks: 'keeps every teammate working',
  },
  TaskCreated: { description: 'When a task is added to the task list.', blocks: 'blocks every new task' },
  TaskCompleted: {
    description: 'When a task is marked as done.',
    blocks: 'keeps every task from being completed',
  },
  Elicitation: {
    description: 'When an MCP server asks the user for input.',
    matcher: on('MCP server name'),
    blocks: 'refuses every request for input',
  },
  ElicitationResult: {
    description: 'After the user has answered an MCP server, before the answer is sent.',
    matcher: on('MCP server name'),
    blocks: 'turns every answer into a refusal',
  },
  ConfigChange: {
    description: 'When a settings file or a skill changes during a session.',
    matcher: on('source', 'user_settings', 'project_settings', 'local_settings', 'policy_settings', 'skills'),
    blocks: 'blocks every change of settings',
  },
  WorktreeCreate: {
    description: 'In place of creating a git worktree: the hook must make one and print its path.',
    takesOver: { work: 'creating worktrees', answer: 'the path of the worktree that it made' },
    readsOutput: true,
  },
  WorktreeRemove: { description: 'When a worktree is to be removed.' },
  InstructionsLoaded: {
    description: 'When a CLAUDE.md or a rules file is loaded.',
    matcher: on('reason', 'session_start', 'nested_traversal', 'path_glob_match', 'include', 'compact'),
  },
  CwdChanged: { description: 'When the working folder changes.' },
  FileChanged: { description: 'When a file that the matcher names changes.', matcher: on('file name') },
  DirectoryAdded: { description: 'When a folder is added to the session.', matcher: on('source') },
});

export const eventsByOtherName = new Map(
  Object.entries({
    BeforeTool: 'PreToolUse',
    AfterTool: 'PostToolUse',
    BeforeAgent: 'UserPromptSubmit',
    AfterAgent: 'Stop',
    PreCompress: 'PreCompact',
  }),
);
