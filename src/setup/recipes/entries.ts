import type { ToolKind } from '../../hosts/hook-facts';
import type { Host, ProjectContext } from '../../hosts/host';
import type { Fields } from '../../platform/unknown';
import { isNested } from '../components/entries';
import { scriptOf, type Recipe } from './catalogue';

/** The first that a host has tells of a wait for the user. */
const WAITING_EVENTS = ['Notification', 'PermissionRequest'];
const WAITING_KINDS = ['permission_prompt', 'elicitation_dialog'];

/** What a host's settings need for a recipe: an entry for each event. */
export function entriesFor(recipe: Recipe, host: Host, context: ProjectContext): Map<string, Fields> {
  const { wiring, hookFacts, hookFormat } = host;
  const { name, trigger, tools = [] } = recipe;
  const command = { script: scriptOf(recipe), args: host.id, name, isNested: isNested(context) };
  const handler = Object.entries(wiring.handler(command, trigger)).filter(([key]) => key !== 'matcher');
  const entries = new Map<string, Fields>();
  const add = (event: string, names: readonly string[]): void => {
    const matcher = names.length > 0 && { matcher: matcherFor(host, event, names) };
    entries.set(event, hookFormat.build({ ...matcher, ...Object.fromEntries(handler) }).entry);
  };
  const event = wiring.eventFor(trigger);
  if (event) add(event, toolsOf(host, event, tools));
  const waiting = recipe.runsOnWaiting && WAITING_EVENTS.find((each) => hookFacts.events.has(each));
  if (waiting) {
    const kinds = hookFacts.events.get(waiting)?.matcher?.values ?? [];
    add(
      waiting,
      WAITING_KINDS.filter((kind) => kinds.includes(kind)),
    );
  }
  return entries;
}

function toolsOf({ hookFacts, authoring }: Host, event: string, kinds: readonly ToolKind[]): string[] {
  const { toolNames } = hookFacts.events.get(event) ?? {};
  const tools = kinds.flatMap((kind) => [hookFacts.toolFor[kind] ?? [], authoring?.moreTools?.[kind] ?? []]);
  return [...new Set(tools.flat().map((tool) => toolNames?.get(tool) ?? tool))];
}

/** Where a list is read as a pattern, it would also match the MCP tools that have these words in their names. */
function matcherFor({ hookFacts }: Host, event: string, names: readonly string[]): string {
  const list = names.join('|');
  return names.some((name) => hookFacts.matches(list, `mcp_${name}`, event)) ? `^(${list})$` : list;
}
