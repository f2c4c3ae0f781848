import { basename, dirname, join } from 'node:path';
import { isPlugin } from '../../analysis/inventory/discover-skills';
import type { Item } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import type { ConfigSource, Scope } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import { HOOKS_FOLDER } from '../../platform/layout';
import { isInside } from '../../platform/paths';
import { stampOf } from '../components/stamp';
import type { Authored } from './create';
import { moveDefinition } from './move-definition';
import { moveHook } from './move-hook';
import { ownPlaces, placeFor, scopesFor } from './places';

export function scopesToMoveTo(inventory: Inventory, item: Item): Scope[] {
  if (whyNotMovable(inventory, item)) return [];
  const { host, place } = item.file;
  return scopesFor(inventory, host, place.kind).filter((scope) => scope !== place.scope);
}

export function moveTo(inventory: Inventory, item: Item, scope: Scope): Authored {
  const reason = whyNotMovable(inventory, item);
  if (reason) throw new Refusal(reason);
  const { host, place } = item.file;
  // A skill in a folder that several hosts read keeps its readers, and one in the host's own gains none.
  const isShared = ({ path }: ConfigSource): boolean => basename(dirname(path)) === host.sharedFolder;
  const target =
    ownPlaces(inventory, host, place.kind).find(
      (each) => each.scope === scope && isShared(each) === isShared(place),
    ) ?? placeFor(inventory, host, place.kind, scope);
  if (inventory.disk.realPath(target.path) === inventory.disk.realPath(place.path))
    throw new Refusal(`It is already in the ${scope} scope.`);
  return item.hook ? moveHook(inventory, item, target) : moveDefinition(inventory, item.file, target);
}

function whyNotMovable({ project, disk }: Inventory, { file, hook }: Item): string | undefined {
  if (file.place.plugin) return `It belongs to the plugin ${file.place.plugin.name}.`;
  if (file.place.scope === 'managed') return 'An administrator manages it.';
  if (file.place.declared) return 'The settings name this agent by its path.';
  if (file.kind === 'skill' && isPlugin(disk, dirname(file.source.path)))
    return 'Its folder is a plugin, which Tackle does not move.';
  if (hook && file.kind !== 'settings')
    return `This hook is part of the ${file.kind} ${file.name}, and moves with it.`;
  if (file.kind !== 'settings' && file.misplaced)
    return `${file.host.title} does not find this ${file.kind}. Fix that first.`;
  const isComponent = hook
    ? hook.script && isInside(join(project, HOOKS_FOLDER), hook.script)
    : stampOf(file.source.text);
  return isComponent ? "Tackle's components stay in the project in which they were installed." : undefined;
}
