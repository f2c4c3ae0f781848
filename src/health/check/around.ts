import { basename, dirname } from 'node:path';
import { summaryOf } from '../../analysis/inventory/hook-summary';
import type { HookItem } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { scanSetups, surveyAll } from '../../analysis/inventory/scan';
import { withSharedScripts } from '../../analysis/inventory/shared-scripts';
import type { HostSetup, ProjectContext } from '../../hosts/host';
import { isInside } from '../../platform/paths';
import { bundlesAt, scanBundle, type Bundle } from './bundles';
import { foldersDownTo, isSearched } from './folders';

/** The inventory in which the file at `path` is judged, if Tackle serves it. It looks only at the folders above the file. */
export function inventoryAround(context: ProjectContext, path: string): Inventory | undefined {
  for (const inventory of inventoriesThatMayHold(context, path)) {
    const { files, unreadable } = inventory;
    if (files.some(({ source }) => source.path === path) || unreadable.some((file) => file.path === path))
      return inventory;
  }
  return undefined;
}

export interface HookUse {
  readonly item: HookItem;
  readonly inventory: Inventory;
}

/** The hooks that start or load the script at `path`: the project's own, or else those of a bundle above the script. */
export function hooksRunning(project: Inventory, path: string): HookUse[] {
  const usesIn = (inventory: Inventory): HookUse[] =>
    inventory.files
      .flatMap((file) => file.hooks.map((hook) => ({ item: { file, hook }, inventory })))
      .filter(({ item }) =>
        withSharedScripts(item.hook)
          .flatMap((hook) => [hook.script, ...(summaryOf({ ...item, hook }, inventory)?.scripts ?? [])])
          .some((script) => script !== undefined && project.disk.isSame(script, path)),
      );
  const own = usesIn(project);
  if (own.length > 0) return own;
  for (const bundle of bundlesAbove(project, path)) {
    const uses = usesIn(scanBundle(bundle));
    if (uses.length > 0) return uses;
  }
  return [];
}

/** In the order in which `tackle check` lets them claim a file. */
function* inventoriesThatMayHold(context: ProjectContext, path: string): Generator<Inventory> {
  const covers = ({ places }: HostSetup): boolean => places.some((place) => isInside(place.path, path));
  const setups = surveyAll(context);
  if ([...setups.values()].some(covers)) yield scanSetups(context, setups);
  for (const bundle of bundlesAbove(context, path))
    if ([...bundle.setups.values()].some(covers)) yield scanBundle(bundle);
}

function* bundlesAbove(context: ProjectContext, path: string): Generator<Bundle> {
  const { project, disk } = context;
  for (const folder of foldersDownTo(project, dirname(path))) {
    if (folder !== project && !isSearched(basename(folder))) return;
    yield* bundlesAt(context, folder, disk.list(folder));
  }
}
