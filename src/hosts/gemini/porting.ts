import { asList, asNumber } from '../../platform/unknown';
import { markdown } from '../markdown';
import type { Porting } from '../porting';
import { mistakenTools } from './tools';

export const porting: Porting = {
  limitsOf({ tools, max_turns: turns }) {
    const names = asList(tools).map((name) => mistakenTools.get(String(name)) ?? String(name));
    return {
      tools: tools === undefined || names.includes('*') ? undefined : names,
      maxTurns: asNumber(turns),
    };
  },
  limitKeys: () => ['tools', 'max_turns', 'kind'],
  enforces: ['tools', 'maxTurns'],
  agentText: ({ name, description, instructions, tools, maxTurns }) =>
    markdown({ name, description, tools, max_turns: maxTurns }, instructions),
};
