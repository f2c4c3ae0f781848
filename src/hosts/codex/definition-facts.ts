import { PLAIN_DEFINITIONS, type DefinitionFacts, type KeyFacts } from '../definition-facts';
import type { Shape } from '../hook-facts';
import { anything, filledText, object, oneOf, orNull, table, text, texts } from '../shapes';
import shapes from './generated/shapes.json';
import { listSkills } from './skill-listing';

const MAX_SKILL_NAME = 64;
const SANDBOX_MODES = ['read-only', 'workspace-write', 'danger-full-access'];
const SCALARS = ['string', 'number', 'boolean'] as const;

const SKILL = object(
  {
    name: {
      types: SCALARS,
      nullable: true,
      demand: {
        words: `a name of at most ${MAX_SKILL_NAME} characters`,
        isMet: (value) => Array.from(String(value).trim()).length <= MAX_SKILL_NAME,
      },
    },
    description: { ...filledText(), types: SCALARS },
    metadata: orNull(table()),
  },
  ['description'],
);

const AGENT: Shape = {
  ...object(
    {
      ...Object.fromEntries(shapes.configKeys.map((key) => [key, anything()])),
      name: filledText(),
      description: filledText(),
      developer_instructions: filledText(),
      model: text(),
      sandbox_mode: oneOf(SANDBOX_MODES),
      nickname_candidates: texts(),
      tools: table(),
      skills: table(),
    },
    ['name', 'description', 'developer_instructions'],
  ),
  isClosed: true,
};

const skillKeys: Record<string, KeyFacts> = {
  name: {
    valueType: 'other',
    description: 'What follows the $ in a prompt. Without it, the folder gives the name.',
  },
  description: { valueType: 'prose', description: 'What the skill does and when to use it. Required.' },
  metadata: { valueType: 'other', description: 'Free-form data, as keys below this one.' },
};

const agentKeys: Record<string, KeyFacts> = {
  name: { valueType: 'other', description: 'What the model calls this agent. Required.' },
  description: { valueType: 'other', description: 'When to hand work to this agent. Required.' },
  developer_instructions: { valueType: 'other', description: 'What the agent is told to do. Required.' },
  model: { valueType: 'other', description: 'The id of the model to run on.' },
  model_reasoning_effort: {
    valueType: 'other',
    description: 'How hard the model thinks.',
    values: ['low', 'medium', 'high', 'xhigh'],
  },
  sandbox_mode: {
    valueType: 'other',
    description: "The sandbox that it asks for. The session's own may overrule it.",
    values: SANDBOX_MODES,
  },
  nickname_candidates: { valueType: 'other', description: 'Names to show for its instances.' },
};

export const definitionFacts: DefinitionFacts = {
  ...PLAIN_DEFINITIONS,
  precedence: [...PLAIN_DEFINITIONS.precedence, 'plugin skills'],
  nameInPlugin: (plugin, name) => `${plugin}:${name}`,
  version: '0.177.4',
  skill: {
    keys: new Map(Object.entries(skillKeys)),
    builtIn: ['imagegen', 'openai-docs', 'skill-creator', 'skill-installer'],
    syntax: {
      encoding: 'plain-utf-8',
      allowsIndentedFence: true,
      recovery: 'quotes',
      uniqueKeys: Object.keys(skillKeys),
    },
    schema: () => SKILL,
    isNamedByKey: true,
    keepsNamesakes: true,
  },
  agent: {
    keys: new Map(Object.entries(agentKeys)),
    builtIn: ['default', 'explorer', 'worker'],
    syntax: 'toml',
    schema: () => AGENT,
    isNamedByKey: true,
    textKey: 'developer_instructions',
  },
  defaultAgent: 'default',
  listSkills,
  userOnly: { file: 'agents/openai.yaml', path: ['policy', 'allow_implicit_invocation'] },
};
