import { asText, type Fields } from '../../platform/unknown';
import { markdown } from '../markdown';
import type { Porting } from '../porting';
import { toolFor } from './hook-facts/tools';

const CHANGING_TOOLS = ['Edit', 'Write', 'NotebookEdit', 'Bash', 'PowerShell'];

export const porting: Porting = {
  limitsOf: (agent) => ({ tools: toolsOf(agent), maxTurns: Number(agent.maxTurns) || undefined }),
  limitKeys: () => ['tools', 'disallowedTools', 'maxTurns'],
  restraints: ['permissionMode', 'isolation'],
  enforces: ['tools', 'maxTurns'],
  agentText: ({ name, description, instructions, tools, maxTurns }) =>
    markdown({ name, description, tools: tools?.join(', '), maxTurns }, instructions),
  textFeatures: [
    { name: '$ARGUMENTS', pattern: /\$ARGUMENTS\b/ },
    { name: '$0, $1 and so on', pattern: /\$\d+(?!\w)/ },
    { name: '!`commands`', pattern: /(^|\s)!`[^`\n]+`|^```!/m, runs: true },
    { name: '${CLAUDE_…} variables', pattern: /\$\{CLAUDE_\w+\}/ },
  ],
};

function toolsOf(agent: Fields): string[] | undefined {
  const listed = 'tools' in agent ? namesIn(agent.tools) : ['*'];
  // A rule that denies some uses of a tool cannot be carried over, so it costs the whole tool.
  const denied = [
    ...namesIn(agent.disallowedTools).map((name) => name.replace(/\(.*/s, '')),
    ...(agent.permissionMode === 'plan' ? CHANGING_TOOLS : []),
  ];
  if (listed.includes('*') && denied.length === 0) return undefined;
  const all = Object.values(toolFor);
  return (listed.includes('*') ? all : listed).filter((name) => !denied.includes(name));
}

function namesIn(value: unknown): string[] {
  return [value]
    .flat()
    .flatMap((item) => asText(item)?.match(/[^\s,()]+(\([^)]*\)?)?/g) ?? [])
    .map((name) => name.replace(/^Task\b/, 'Agent'));
}
