// One call, in each host's own terms.
import { join, resolve } from 'node:path';
import { HOSTS, toolIn, toolKindOf } from '../../hosts';
import type { ToolKind } from '../../hosts/hook-facts';
import type { Host, ProjectContext } from '../../hosts/host';
import type { CallSpec } from '../../hosts/simulator';
import { singleQuoted } from '../../platform/text';

/** What a host with no tool for this work runs in its shell. */
const SHELL_STAND_INS: Partial<Record<ToolKind, string>> = { read: 'cat', grep: 'rg', glob: 'rg --files -g' };

export const KNOWN_TOOLS = [
  ...new Set(Object.values(HOSTS).flatMap(({ hookFacts }) => [...hookFacts.tools.keys()])),
];

/** Reads `Tool` or `Tool(argument)`. */
export function parseCall(text: string): CallSpec {
  const [, tool = text, argument] = /^([^(]+)\((.*)\)\s*$/s.exec(text) ?? [];
  return { tool: tool.trim(), argument };
}

export function formatCall({ tool, argument }: CallSpec): string {
  return argument === undefined ? tool : `${tool}(${argument})`;
}

/** Any host's tool will do, except that `bash` is a slip for `Bash` where only these `hosts` are used. */
export function isTool(name: string, hosts: readonly Host[] = Object.values(HOSTS)): boolean {
  const own = hosts.flatMap(({ hookFacts }) => [...hookFacts.tools.keys()]);
  if (own.some((tool) => tool.toLowerCase() === name.toLowerCase())) return own.includes(name);
  return (
    KNOWN_TOOLS.includes(name) || Object.values(HOSTS).some(({ hookFacts }) => hookFacts.isMcpTool(name))
  );
}

/** The call as `host` would make it. Nothing, where the tool is another host's and this one has none like it. */
export function callOn(host: Host, call: CallSpec): CallSpec | undefined {
  const { hookFacts } = host;
  const tool = toolIn(host, call.tool);
  if (tool === undefined) {
    if (KNOWN_TOOLS.includes(call.tool)) return undefined;
    const asMcp = [call.tool, call.tool.replaceAll('__', '_')].find((name) => hookFacts.isMcpTool(name));
    return { ...call, tool: asMcp ?? call.tool };
  }
  const program = tool === hookFacts.toolFor.shell && SHELL_STAND_INS[toolKindOf(call.tool) ?? 'shell'];
  if (!program || call.argument === undefined) return { ...call, tool };
  const word = /^[\w./~-]+$/.test(call.argument) ? call.argument : singleQuoted(call.argument);
  return { tool, argument: `${program} ${word}` };
}

export function writesFile({ tool }: CallSpec): boolean {
  return ['edit', 'write'].includes(toolKindOf(tool) ?? '') || tool === 'NotebookEdit';
}

/** The absolute path of the file that a call reads or writes. */
export function fileOf(call: CallSpec, { project, environment }: ProjectContext): string | undefined {
  const { tool, argument } = call;
  if (!argument || !(writesFile(call) || toolKindOf(tool) === 'read')) return undefined;
  return argument.startsWith('~/') ? join(environment.home, argument.slice(2)) : resolve(project, argument);
}
