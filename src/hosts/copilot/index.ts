import type { Host } from '../host';
import { HOST_TITLES } from '../registry';
import { authoring } from './authoring';
import { definitionFacts } from './definition-facts';
import { hookFacts, hookVariables } from './hook-facts';
import { hookFormat } from './hook-format';
import { inspection } from './inspection';
import { porting } from './porting';
import { copilotProfile } from './profile';
import { sessionStore } from './session-store';
import { simulator } from './simulator';
import { isUsedIn, survey } from './survey';
import { wiring } from './wiring';

export const copilot: Host = {
  ...copilotProfile,
  title: HOST_TITLES.copilot,
  program: { package: '@github/copilot', argumentsFor: (prompt) => ['--interactive', prompt] },
  documents: [
    '**/{.github,.copilot}/hooks/**/*.json',
    '**/{.github/copilot,.copilot}/settings{,.local}.json',
    '**/{.github,.copilot}/agents/**/*.md',
  ],
  hookFacts,
  hookFormat,
  definitionFacts,
  simulator,
  wiring,
  inspection,
  porting,
  authoring,
  sessionStore,
  isUsedIn,
  survey,
  hookVariables,
};
