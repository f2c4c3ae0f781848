import { memberOf } from '../../formats/tree';
import { locate, type Location } from '../../platform/text';
import type { Definition, Hook, InventoryFile } from './model';

export interface HookItem {
  readonly file: InventoryFile;
  readonly hook: Hook;
}

export interface DefinitionItem {
  readonly file: Definition;
  readonly hook?: undefined;
}

/** One hook, skill or agent: what a row or a code lens stands for. */
export type Item = HookItem | DefinitionItem;

/** All that are written in a file, the hidden ones too. */
export function hookItemsIn(file: InventoryFile): HookItem[] {
  return [...(file.hiddenHooks ?? []), ...file.hooks, ...(file.mods ?? [])].map((hook) => ({ file, hook }));
}

export function itemsIn(file: InventoryFile): Item[] {
  const hooks = hookItemsIn(file);
  return file.kind === 'settings' ? hooks : [{ file }, ...hooks];
}

/** The event on which the host runs it, which in an agent need not be the one that is written. */
export function eventOf({ file, hook: { event } }: HookItem): string {
  return (file.kind === 'agent' && file.host.hookFacts.events.get(event.key)?.inAgent) || event.key;
}

/** The line that defines an item. */
export function locationOf({ file, hook }: Item): Location {
  const span = hook ? (hook.nodes.command ?? hook.handler) : memberOf(file.frontmatter.root, 'name')?.keySpan;
  return locate(file.source, span?.start ?? 0);
}
