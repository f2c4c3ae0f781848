import { PLAIN_DEFINITIONS, type DefinitionFacts, type KeyFacts } from '../definition-facts';
import type { Shape } from '../hook-facts';
import { flag, object, orNull, table, text, texts } from '../shapes';
import { hookFacts } from './hook-facts';
import { listSkills, MAX_DESCRIPTION } from './skill-listing';

const TEXT_OR_LIST: Shape = { types: ['string', 'array'], nullable: true };
const SWITCHES = { 'user-invocable': flag(), 'disable-model-invocation': flag() };

const SKILL = object({
  name: {
    ...text(),
    demand: {
      words: 'up to 64 letters from a to z, digits, spaces and - _ . : that start with a letter or digit',
      isMet: (value) => /^[A-Za-z\d][\w .:-]{0,63}$/.test(String(value)),
    },
  },
  description: {
    ...text(),
    demand: {
      words: `a text of at most ${MAX_DESCRIPTION} characters`,
      isMet: (value) => String(value).length <= MAX_DESCRIPTION,
    },
  },
  'argument-hint': orNull(text()),
  'allowed-tools': TEXT_OR_LIST,
  ...SWITCHES,
});

/** Only what makes the CLI drop the file. VS Code itself checks the names of keys, tools and models. */
const AGENT = object(
  {
    name: text(),
    description: text(),
    tools: TEXT_OR_LIST,
    model: TEXT_OR_LIST,
    skills: orNull(texts()),
    hooks: orNull(table()),
    'mcp-servers': orNull(table()),
    infer: flag(),
    ...SWITCHES,
  },
  ['description'],
);

const switchKeys: Record<string, KeyFacts> = {
  'user-invocable': {
    valueType: 'other',
    description: 'With false, the user is not offered it.',
    restricts: true,
  },
  'disable-model-invocation': {
    valueType: 'other',
    description: 'With true, only the user can start it.',
    restricts: true,
  },
};

const skillKeys: Record<string, KeyFacts> = {
  name: { valueType: 'other', description: "What it is called. Without it, its folder's name." },
  description: { valueType: 'prose', description: 'What the skill does and when to use it.' },
  'argument-hint': { valueType: 'prose', description: 'What to type after its name.' },
  'allowed-tools': {
    valueType: 'other',
    description: 'The tools that need no approval meanwhile.',
    grants: true,
  },
  ...switchKeys,
};

const agentKeys: Record<string, KeyFacts> = {
  name: { valueType: 'other', description: "What it is called. Without it, its file's name." },
  description: { valueType: 'prose', description: 'When to hand work to this agent. Required.' },
  tools: {
    valueType: 'tools',
    description: 'The only tools that the agent gets. Without it, it gets all.',
    restricts: true,
  },
  model: { valueType: 'other', description: 'The model to run on.' },
  'mcp-servers': { valueType: 'other', description: 'MCP servers for this agent alone.' },
  hooks: { valueType: 'other', description: 'Hooks that run only in this agent.', restricts: true },
  ...switchKeys,
};

export const definitionFacts: DefinitionFacts = {
  ...PLAIN_DEFINITIONS,
  version: hookFacts.version,
  skill: {
    keys: new Map(Object.entries(skillKeys)),
    builtIn: ['customize-cloud-agent', 'github-pr-media'],
    syntax: { encoding: 'utf-8' },
    // No key is required, but the frontmatter is.
    schema: (fields) => (fields === undefined ? { ...SKILL, required: ['description'] } : SKILL),
    isNamedByKey: true,
  },
  agent: {
    keys: new Map(Object.entries(agentKeys)),
    builtIn: ['general-purpose', 'explore', 'task', 'code-review', 'research', 'security-review'],
    syntax: { encoding: 'utf-8' },
    schema: () => AGENT,
    isNamedByKey: true,
  },
  defaultAgent: 'general-purpose',
  precedence: [...PLAIN_DEFINITIONS.precedence, 'plugin skills', 'plugin agents'],
  listSkills,
  userOnly: { key: 'disable-model-invocation' },
};
