import type { HookFacts, ObjectShape } from '../hook-facts';
import { onlyInInput } from '../input-variables';
import { nestedHooks } from '../nested-hooks';
import type { SettingsFormat } from '../settings-format';
import { anything, filledText, flag, integer, object, oneOf, orNull, table, text } from '../shapes';
import { events, tools } from './events';
import payloads from './generated/payloads.json';
import { matches, readMatcher } from './matcher';

const COMMON = {
  type: text('The kind of handler.'),
  timeout: orNull(integer(0, 'How many seconds the hook may take.')),
  onFailure: orNull(oneOf(['continue', 'block'], 'Whether a hook that fails also blocks.')),
  statusMessage: orNull(text('What is shown while the hook runs.')),
};

const SKIPPED = object(
  { type: text(), prompt: anything(), model: anything(), timeout: anything() },
  [],
  'Accepted, but never run.',
);

const handlers = new Map(
  Object.entries<ObjectShape>({
    command: object(
      {
        ...COMMON,
        command: { ...filledText('The command, which your login shell runs.'), isMinor: true },
        commandWindows: orNull(text('The command on Windows.')),
        command_windows: orNull(text('The same as commandWindows.')),
        async: flag('Runs the hook in the background, where it cannot block.'),
        additionalContextLimit: orNull(integer(0, 'How many tokens of its context reach the model.')),
      },
      ['command'],
      'Runs a command, with the event as JSON on its standard input.',
    ),
    mcp_tool: object(
      {
        ...COMMON,
        server: text('The name of a configured MCP server.'),
        tool: text('The tool to call.'),
        input: table(undefined, 'The arguments of the call.'),
      },
      ['server', 'tool'],
      'Calls a tool of an MCP server.',
    ),
    prompt: SKIPPED,
    agent: SKIPPED,
  }),
);

export const HOOKS_FORMAT: SettingsFormat = {
  syntax: 'json',
  encoding: 'strict-utf-8',
  rejectsBom: true,
  rejectsEmpty: true,
  uniqueKeys: true,
  shape: {
    ...object({ description: orNull(text()), hooks: { ...anything(), nullable: false } }),
    isClosed: true,
  },
};

export const CONFIG_FORMAT: SettingsFormat = { syntax: 'toml', encoding: 'strict-utf-8', isVital: true };

export const hookFormat = nestedHooks({
  group: object(
    {
      matcher: orNull(
        text('Which occurrences of the event run these hooks: names parted by |, or a regular expression.'),
      ),
      hooks: { types: ['array'], description: 'The handlers to run, all at once.' },
    },
    ['hooks'],
  ),
  tableKeys: ['state'],
  windowsKeys: ['commandWindows', 'command_windows'],
});

export const hookFacts: HookFacts = {
  version: payloads.version,
  events,
  eventsByOtherName: new Map(
    Object.entries({
      BeforeTool: 'PreToolUse',
      AfterTool: 'PostToolUse',
      BeforeAgent: 'UserPromptSubmit',
      AfterAgent: 'Stop',
      PreCompress: 'PreCompact',
    }),
  ),
  tools,
  toolFor: {
    shell: 'Bash',
    read: 'Bash',
    grep: 'Bash',
    glob: 'Bash',
    edit: 'apply_patch',
    write: 'apply_patch',
    agent: 'spawn_agent',
    plan: 'update_plan',
  },
  mistakenTools: new Map(
    Object.entries({ exec_command: 'Bash', shell: 'Bash', shell_command: 'Bash', MultiEdit: 'apply_patch' }),
  ),
  isMcpTool: (name) => /^mcp__.+__./.test(name),
  malformedCosts: 'file',
  shell: 'bash',
  powerShellKey: 'commandWindows',
  drift: { folder: 'the folder in which the session started', when: 'from a subfolder' },
  handlers,
  settings: object({}),
  timeoutUnit: { name: 'seconds', milliseconds: 1000 },
  blockingExit: 2,
  blockAdvice: 'It cannot ask the user. To block, answer with "decision": "block" and a "reason".',
  answerAdvice:
    'Print JSON: "additionalContext" in "hookSpecificOutput" reaches the model before and after a tool call.',
  variables: {
    set: new Map(),
    projectWord: '$(git rev-parse --show-toplevel)',
    mistakenForProject: ['CLAUDE_PROJECT_DIR', 'CODEX_PROJECT_DIR', 'GEMINI_PROJECT_DIR'],
    root: 'PLUGIN_ROOT',
    pluginOnly: ['PLUGIN_ROOT', 'PLUGIN_DATA', 'CLAUDE_PLUGIN_ROOT', 'CLAUDE_PLUGIN_DATA'],
    runsWithoutPlugin: true,
    mistakenForRoot: [],
    onlyInInput,
  },
  payloads,
  readMatcher,
  matches,
};
