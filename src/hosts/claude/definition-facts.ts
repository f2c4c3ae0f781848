import type { DefinitionFacts, KeyFacts } from '../definition-facts';
import tools from './generated/tools.json';
import { skillBody } from './skill-body';
import { listSkills } from './skill-listing';

const MODELS = ['inherit', 'sonnet', 'opus', 'haiku', 'fable', 'best', 'opusplan'];
const EDITING_TOOLS = ['Edit', 'Write', 'NotebookEdit'];

const key = (valueType: KeyFacts['valueType'], description: string, more?: Partial<KeyFacts>): KeyFacts => ({
  valueType,
  description,
  ...more,
});
const choice = (values: string[], description: string, more?: Partial<KeyFacts>): KeyFacts =>
  key('choice', description, { values, ...more });
const toggle = (description: string, more?: Partial<KeyFacts>): KeyFacts =>
  key('switch', description, { values: ['true', 'false'], ...more });

const model = key('model', 'The model to run on: a short name, a full id, or inherit.', { values: MODELS });
const effort = choice(['low', 'medium', 'high', 'xhigh', 'max'], 'How hard the model thinks.', {
  orInteger: true,
});

const skillKeys = {
  name: key('other', 'A second name for the skill. Its folder gives the first.'),
  description: key('prose', 'What the skill does and when to use it. The model chooses by this text.'),
  when_to_use: key('prose', 'More on when to use the skill, listed after its description.'),
  'argument-hint': key('prose', 'What to type after the command, shown in the / menu.'),
  arguments: key('other', 'Names for the arguments, which the text can then use as $name.'),
  'disable-model-invocation': toggle('Hides the skill from the model, so that only you can start it.', {
    restricts: true,
  }),
  'user-invocable': toggle('Whether you can start the skill by typing its name.'),
  'allowed-tools': key('tools', 'Tools that need no permission while the skill runs. It takes none away.', {
    grants: true,
  }),
  'disallowed-tools': key('tools', 'Tools that the model cannot use while the skill runs.', {
    restricts: true,
  }),
  model,
  effort,
  context: choice(['fork', 'inline'], 'With fork, the skill runs in a subagent, away from the conversation.'),
  agent: key('agent', 'The agent that runs the skill. It needs context: fork.'),
  background: toggle('Whether a forked skill runs while the conversation goes on.'),
  hooks: key('other', 'Hooks that start with the skill. They do not fire in a fork.', {
    restricts: true,
    grants: true,
  }),
  paths: key('other', 'Glob patterns. The skill stays hidden until the model touches a file that matches.'),
  shell: choice(['bash', 'powershell'], 'The shell for the !`commands` in the text.'),
  metadata: key('other', 'Free-form data for other tools.'),
  license: key('other', 'The licence of the skill, for its readers.'),
  compatibility: key('other', 'What the skill needs from its surroundings, for its readers.'),
};

const agentKeys = {
  name: key('other', 'What skills and the model call this agent. Required.'),
  description: key('prose', 'When to hand work to this agent. The model chooses by this text. Required.'),
  tools: key('tools', 'The only tools that the agent gets. Without this key it gets all.', {
    restricts: true,
  }),
  disallowedTools: key('tools', 'Tools that the agent does not get.', { restricts: true }),
  model,
  permissionMode: choice(
    ['default', 'manual', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions', 'plan'],
    'How the agent asks for permission.',
    { ignoredInPlugins: true },
  ),
  maxTurns: key('count', 'How many turns the agent may take.'),
  skills: key('skills', 'Skills whose full text the agent starts with.'),
  mcpServers: key('other', 'MCP servers for this agent, by name or with their settings.', {
    ignoredInPlugins: true,
  }),
  hooks: key('other', 'Hooks that fire while the agent runs, once the folder is trusted.', {
    restricts: true,
    ignoredInPlugins: true,
  }),
  memory: choice(['user', 'project', 'local'], 'Where the agent keeps notes between sessions.'),
  background: choice(['true', 'false'], 'Whether the agent always runs while the conversation goes on.'),
  effort,
  isolation: choice(['worktree', 'remote'], 'Runs the agent on a copy of the repository.'),
  color: key('other', 'The colour of its name in the terminal.', {
    values: ['red', 'blue', 'green', 'yellow', 'purple', 'orange', 'pink', 'cyan'],
  }),
  initialPrompt: key('prose', 'The first prompt, when this agent runs the whole session.'),
  omitClaudeMd: toggle('Starts the agent without the CLAUDE.md files.'),
  autoCompactWindow: key('other', 'The context size, in tokens, at which the agent compacts.'),
  observer: key('other', 'Another agent that watches this one work.'),
  observerMessage: key('prose', 'Extra words for the observer.'),
};

export const definitionFacts: DefinitionFacts = {
  version: '2.1.358',
  skill: {
    keys: new Map(Object.entries(skillKeys)),
    syntax: 'lenient',
    builtIn: [
      ...[
        'batch',
        'claude-api',
        'code-review',
        'dataviz',
        'debug',
        'deep-research',
        'doctor',
        'fewer-permission-prompts',
      ],
      ...['init', 'loop', 'plugin-authoring', 'run', 'run-skill-generator', 'security-review', 'simplify'],
      ...['update-config', 'verify', 'workflow-authoring'],
    ],
  },
  agent: {
    keys: new Map(Object.entries(agentKeys)),
    syntax: 'lenient',
    builtIn: ['general-purpose', 'Explore', 'Plan', 'claude', 'claude-code-guide', 'statusline-setup'],
  },
  defaultAgent: 'general-purpose',
  deniedToBuiltIn: { Explore: EDITING_TOOLS, Plan: EDITING_TOOLS },
  maxAgentName: 256,
  formerToolNames: Object.keys(tools.formerNames),
  retiredToolNames: tools.retired,
  models: { aliases: MODELS, fullId: /^claude-[\w@-]+$|^\S*(anthropic\.|[/:])\S+$/ },
  switchWords: { on: ['true', 'yes', 'on', '1'], off: ['false', 'no', 'off', '0'] },
  maxBytes: { skills: 1_000_000, commands: 1024 * 1024, agents: 1024 * 1024 },
  precedence: [
    ...([
      'user skills',
      'project skills',
      'user commands',
      'project commands',
      'plugin commands',
      'plugin skills',
    ] as const),
    ...(['project agents', 'user agents', 'plugin agents'] as const),
  ],
  userOnly: { key: 'disable-model-invocation' },
  body: skillBody,
  listSkills,
};
