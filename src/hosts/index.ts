import { claude } from './claude';
import { HOSTS } from './generated/hosts';
import type { ToolKind } from './hook-facts';
import type { Host } from './host';

export { HOSTS };

/** The host that goes without saying. */
export const DEFAULT_HOST = claude;

/** What `host` calls a tool that is known by another name elsewhere, if it has one for that work. */
export function toolIn({ hookFacts }: Host, name: string): string | undefined {
  if (hookFacts.tools.has(name)) return name;
  const work = toolKindOf(name);
  return hookFacts.mistakenTools?.get(name) ?? (work && hookFacts.toolFor[work]);
}

/** The kind of work that any host's tool of this name does. */
export function toolKindOf(name: string): ToolKind | undefined {
  const pairs = Object.values(HOSTS).flatMap(({ hookFacts }) => Object.entries(hookFacts.toolFor));
  return pairs.find(([, tool]) => tool === name)?.[0] as ToolKind | undefined;
}
