import type { Host } from '../host';
import { definitionFacts } from './definition-facts';
import { simulator } from './simulator';
import { hookFacts } from './hook-facts';
import { porting } from './porting';
import { survey } from './survey';
import { wiring } from './wiring';

export const codex: Host = {
  id: 'codex',
  title: 'Codex CLI',
  folder: '.codex',
  sharedFolder: '.agents',
  hookFacts,
  definitionFacts,
  simulator,
  wiring,
  porting,
  survey,
  hookVariables: () => ({ CLAUDE_PROJECT_DIR: undefined, CODEX_PROJECT_DIR: undefined }),
};
