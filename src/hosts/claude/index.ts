import type { Host } from '../host';
import { authoring } from './authoring';
import { definitionFacts } from './definition-facts';
import { simulator } from './simulator';
import { hookFacts } from './hook-facts';
import { packaging } from './packaging';
import { porting } from './porting';
import { survey } from './survey';
import { wiring } from './wiring';

export const claude: Host & Required<Pick<Host, 'authoring' | 'packaging'>> = {
  id: 'claude',
  title: 'Claude Code',
  folder: '.claude',
  hookFacts,
  definitionFacts,
  simulator,
  wiring,
  porting,
  authoring,
  packaging,
  survey,
  hookVariables: (project, plugin) => ({ CLAUDE_PROJECT_DIR: project, CLAUDE_PLUGIN_ROOT: plugin?.root }),
};
