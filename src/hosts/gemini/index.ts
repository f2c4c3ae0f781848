import type { Host } from '../host';
import { HOST_TITLES } from '../registry';
import { definitionFacts } from './definition-facts';
import { extensionVariables, packaging } from './extensions';
import { hookFacts, hookFormat, projectVariables } from './hook-facts';
import { inspection } from './inspection';
import { porting } from './porting';
import { geminiProfile } from './profile';
import { sessionStore } from './session-store';
import { simulator } from './simulator';
import { survey } from './survey';
import { wiring } from './wiring';

export const gemini: Host = {
  ...geminiProfile,
  title: HOST_TITLES.gemini,
  program: { package: '@google/gemini-cli', argumentsFor: (prompt) => ['--prompt-interactive', prompt] },
  documents: ['**/.gemini/settings.json', '**/.gemini/agents/**/*.md', '**/gemini-extension.json'],
  hookFacts,
  hookFormat,
  definitionFacts,
  simulator,
  wiring,
  inspection,
  porting,
  packaging,
  sessionStore,
  survey,
  hookVariables: (project, plugin) => ({
    ...projectVariables(project),
    ...extensionVariables(project, plugin),
  }),
};
