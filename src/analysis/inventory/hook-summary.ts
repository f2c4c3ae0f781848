import type { ScriptSetting } from '../../formats/script/context';
import { summarize } from '../../formats/script/summarize';
import type { ScriptSummary } from '../../formats/script/summary';
import { stringAt } from '../../formats/tree';
import { eventOf, type HookItem } from './item';
import type { Hook, Inventory } from './model';

const SOME_MCP_TOOLS = ['mcp__server__tool', 'mcp_server_tool'];

/** What a script counts on, and the host does not give. */
export interface Assumptions extends Pick<ScriptSetting, 'assumed'> {
  /** Further names for the hook's tools. */
  readonly otherTools?: readonly string[];
}

const toolsByHook = new WeakMap<Hook, string[] | undefined>();
const summaries = new WeakMap<Inventory, Map<Hook, ScriptSummary | undefined>>();

/** What a hook's command and scripts do on its event and for its tools. Nothing, where it has no command to read. */
export function summaryOf(item: HookItem, inventory: Inventory): ScriptSummary | undefined {
  const byHook = summaries.get(inventory) ?? new Map<Hook, ScriptSummary | undefined>();
  summaries.set(inventory, byHook);
  if (!byHook.has(item.hook)) byHook.set(item.hook, summarizeHook(item, inventory));
  return byHook.get(item.hook);
}

export function summarizeHook(
  item: HookItem,
  { disk }: Inventory,
  { assumed, otherTools = [] }: Assumptions = {},
): ScriptSummary | undefined {
  const {
    line,
    powerShellLine,
    launches: [launch],
    shell,
    switchedOff,
  } = item.hook;
  const command = line?.text ?? (launch && [launch.name, ...launch.args].map(({ value }) => value));
  // Of PowerShell only a lone command is followed: any other may change what the hook does.
  if (!command || switchedOff || (powerShellLine && !launch?.decidesExit)) return undefined;
  const tools = toolsOf(item);
  const known = new Map([['hook_event_name', [eventOf(item)]]]);
  const { callFields, toolNames } = item.file.host.hookFacts.events.get(eventOf(item)) ?? {};
  if (tools)
    known.set(callFields?.tool ?? 'tool_name', [
      ...tools.map((tool) => toolNames?.get(tool) ?? tool),
      ...otherTools,
    ]);
  return summarize(command, {
    disk,
    shell,
    known,
    assumed,
    inputVariables: item.file.host.hookFacts.variables.onlyInInput,
  });
}

/** All the tools that a hook runs for. Nothing, where that is not known, as it may be any of an MCP server's. */
export function toolsOf(item: HookItem): string[] | undefined {
  if (!toolsByHook.has(item.hook)) toolsByHook.set(item.hook, matchingTools(item));
  return toolsByHook.get(item.hook);
}

function matchingTools(item: HookItem): string[] | undefined {
  const { hookFacts } = item.file.host;
  const [event, matcher] = [eventOf(item), stringAt(item.hook.nodes.matcher) ?? ''];
  const facts = hookFacts.events.get(event);
  if (!facts?.aboutCall || !facts.matcher || /mcp/i.test(matcher)) return undefined;
  const matches = (tool: string): boolean => hookFacts.matches(matcher, tool, event);
  const tools = SOME_MCP_TOOLS.some(matches) ? [] : [...hookFacts.tools.keys()].filter(matches);
  return tools.length > 0 ? tools : undefined;
}
