import { asFields } from '../../platform/unknown';
import { PLAIN_DEFINITIONS, type DefinitionFacts, type KeyFacts } from '../definition-facts';
import type { Shape } from '../hook-facts';
import { anything, filledText, object, oneOf, table, text, wholeNumber } from '../shapes';
import { listSkills } from './skill-listing';
import { isListable } from './tools';

const SKILL = object({}, ['name', 'description']);

const SLUG: Shape = {
  ...text(),
  demand: {
    words: 'lowercase letters, digits, - and _',
    isMet: (value) => /^[a-z\d_-]+$/.test(String(value)),
  },
};

const TOOL: Shape = {
  ...text(),
  isTool: true,
  demand: { words: "one of the host's own tools", isMet: (value) => isListable(String(value)) },
};

const LOCAL_AGENT: Shape = {
  ...object(
    {
      kind: oneOf(['local']),
      name: SLUG,
      description: filledText(),
      display_name: text(),
      tools: { types: ['array'], each: TOOL },
      mcp_servers: table(table()),
      model: text(),
      temperature: { types: ['number'] },
      max_turns: wholeNumber(1),
      timeout_mins: wholeNumber(1),
    },
    ['name', 'description'],
  ),
  isClosed: true,
};

/** It runs on a server. Tackle checks no more than its name. */
const REMOTE_AGENT = object({ name: SLUG }, ['name']);

const skillKeys: Record<string, KeyFacts> = {
  name: { valueType: 'other', description: 'What the model calls this skill. Required.' },
  description: { valueType: 'prose', description: 'What the skill does and when to use it. Required.' },
};

const agentKeys: Record<string, KeyFacts> = {
  name: {
    valueType: 'other',
    description: 'What the model calls this agent: lowercase letters, digits, - and _. Required.',
  },
  description: { valueType: 'prose', description: 'When to hand work to this agent. Required.' },
  kind: { valueType: 'other', description: 'Where the agent runs.', values: ['local', 'remote'] },
  display_name: { valueType: 'prose', description: 'The name that the user is shown.' },
  tools: {
    valueType: 'tools',
    description: 'A list of the only tools that the agent gets. Without it, it gets all.',
    restricts: true,
  },
  mcp_servers: { valueType: 'other', description: 'MCP servers for this agent alone.' },
  model: { valueType: 'other', description: 'The id of the model to run on, or inherit.' },
  temperature: { valueType: 'other', description: "How much the model's answers vary." },
  max_turns: { valueType: 'other', description: 'How many turns the agent may take.' },
  timeout_mins: { valueType: 'other', description: 'How many minutes the agent may take.', restricts: true },
};

export const definitionFacts: DefinitionFacts = {
  ...PLAIN_DEFINITIONS,
  precedence: [...PLAIN_DEFINITIONS.precedence, 'plugin skills', 'plugin agents'],
  nameInPlugin: (_, name) => name,
  version: '0.72.0',
  skill: {
    keys: new Map(Object.entries(skillKeys)),
    builtIn: ['antigravity-support', 'skill-creator'],
    syntax: { encoding: 'marked', recovery: 'lines' },
    schema: () => SKILL,
    isNamedByKey: true,
  },
  agent: {
    keys: new Map(Object.entries(agentKeys)),
    builtIn: ['generalist', 'codebase_investigator', 'cli_help'],
    syntax: { encoding: 'utf-8', allowsList: true },
    schema: agentSchema,
    isNamedByKey: true,
  },
  defaultAgent: 'generalist',
  listSkills,
};

function agentSchema(fields: unknown): Shape {
  if (Array.isArray(fields)) return { ...anything(), each: REMOTE_AGENT };
  const { agent_card_url: url, agent_card_json: card } = asFields(fields);
  return (url ?? card) ? REMOTE_AGENT : LOCAL_AGENT;
}
