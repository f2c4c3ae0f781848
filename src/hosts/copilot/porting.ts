import { asText } from '../../platform/unknown';
import { markdown } from '../markdown';
import type { Porting } from '../porting';
import { ownName } from './tool-names';

/** The names in an agent's `tools` that stand for other tools, or for several. */
const ALIASES = new Map(
  Object.entries({
    execute: ['bash'],
    shell: ['bash'],
    read: ['view'],
    edit: ['edit', 'create'],
    search: ['grep', 'glob'],
    agent: ['task'],
    web: ['web_fetch', 'web_search'],
  }),
);

export const porting: Porting = {
  limitsOf({ tools }) {
    const listed = [tools].flat().flatMap((item) => asText(item)?.match(/[^\s,]+/g) ?? []);
    if (tools === undefined || listed.includes('*')) return {};
    return { tools: listed.flatMap((name) => ALIASES.get(name) ?? ownName(name)) };
  },
  limitKeys: () => ['tools'],
  enforces: ['tools'],
  agentText: ({ name, description, instructions, tools }) =>
    markdown({ name, description, tools }, instructions),
};
