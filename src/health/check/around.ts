import { basename, dirname } from 'node:path';
import { isInside } from '../../platform/paths';
import { HOSTS } from '../../hosts';
import type { HostSetup, ProjectContext } from '../../hosts/host';
import type { Inventory } from '../../analysis/inventory/model';
import { scan } from '../../analysis/inventory/scan';
import { bundlesAt, scanBundle } from './bundles';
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

/** In the order in which `tackle check` lets them claim a file. */
function* inventoriesThatMayHold(context: ProjectContext, path: string): Generator<Inventory> {
  const { project, disk } = context;
  const covers = ({ places }: HostSetup): boolean => places.some((place) => isInside(place.path, path));
  if (Object.values(HOSTS).some((host) => covers(host.survey(context)))) yield scan(context);
  for (const folder of foldersDownTo(project, dirname(path))) {
    if (folder !== project && !isSearched(basename(folder))) return;
    for (const bundle of bundlesAt(context, folder, disk.list(folder)))
      if ([...bundle.setups.values()].some(covers)) yield scanBundle(bundle);
  }
}
