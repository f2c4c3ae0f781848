import type { Host } from '../host';
import { HOST_TITLES } from '../registry';
import { authoring } from './authoring';
import { definitionFacts } from './definition-facts';
import { hookFacts, hookFormat } from './hook-facts';
import { inspection } from './inspection';
import { packaging, pluginVariables } from './plugins';
import { porting } from './porting';
import { codexProfile } from './profile';
import { sessionStore } from './session-store';
import { simulator } from './simulator';
import { survey } from './survey';
import { wiring } from './wiring';

export const codex: Host = {
  ...codexProfile,
  title: HOST_TITLES.codex,
  program: { package: '@openai/codex', argumentsFor: (prompt) => [prompt] },
  documents: [
    '**/.codex/{hooks.json,config.toml}',
    '**/.codex/agents/**/*.{toml,md}',
    '**/.codex-plugin/plugin.json',
  ],
  hookFacts,
  hookFormat,
  definitionFacts,
  simulator,
  wiring,
  inspection,
  porting,
  authoring,
  packaging,
  sessionStore,
  survey,
  hookVariables: (_, plugin) => ({
    CLAUDE_PROJECT_DIR: undefined,
    CODEX_PROJECT_DIR: undefined,
    ...pluginVariables(plugin),
  }),
};
