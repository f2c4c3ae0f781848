import type { Host } from '../host';
import { authoring } from './authoring';
import { definitionFacts } from './definition-facts';
import { firing } from './firing';
import { hookFacts } from './hook-facts';
import { packaging } from './packaging';
import { survey } from './survey';
import { wiring } from './wiring';

export const claude: Host = {
  id: 'claude',
  title: 'Claude Code',
  folder: '.claude',
  hookFacts,
  definitionFacts,
  firing,
  wiring,
  authoring,
  packaging,
  survey,
  hookVariables: (project, plugin) => ({ CLAUDE_PROJECT_DIR: project, CLAUDE_PLUGIN_ROOT: plugin?.root }),
};
