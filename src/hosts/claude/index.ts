import type { Host } from '../host';
import { HOST_TITLES } from '../registry';
import { authoring } from './authoring';
import { definitionFacts } from './definition-facts';
import { headless } from './headless';
import { hookFacts, hookFormat } from './hook-facts';
import { inspection } from './inspection';
import { packaging } from './packaging';
import { porting } from './porting';
import { claudeProfile } from './profile';
import { publishing } from './publishing';
import { sessionStore } from './session-store';
import { simulator } from './simulator';
import { survey } from './survey';
import { tracing } from './tracing';
import { wiring } from './wiring';

export const claude: Host = {
  ...claudeProfile,
  title: HOST_TITLES.claude,
  program: { package: '@anthropic-ai/claude-code', argumentsFor: (prompt) => [prompt] },
  documents: [
    '**/{agents,commands}/**/*.md',
    '**/settings{,.local}.json',
    '**/*hooks*.json',
    '**/hooks/*.json',
    '**/.claude-plugin/{plugin,marketplace}.json',
    '**/.mcp.json',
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
  publishing,
  headless,
  sessionStore,
  tracing,
  survey,
  hookVariables: (project, plugin) => ({ CLAUDE_PROJECT_DIR: project, CLAUDE_PLUGIN_ROOT: plugin?.root }),
};
