import { join } from 'node:path';
import type { Inventory, InventoryFile } from '../../analysis/inventory/model';
import { scan } from '../../analysis/inventory/scan';
import { checkFile } from '../../analysis/rules/check';
import { isIgnored } from '../../analysis/rules/config';
import { HOSTS } from '../../hosts';
import { NO_HOME, type ProjectContext } from '../../hosts/host';
import { foldersOf } from '../../hosts/profile';
import type { HostId } from '../../hosts/registry';
import { isInside } from '../../platform/paths';
import { bundlesAt, scanBundle } from './bundles';
import { foldersDownTo, foldersFrom } from './folders';
import { mergeAcrossHosts } from './merge-across-hosts';
import { configReports, hookTestReports, reportOf, unreadableReports, type Report } from './report';
import { taskReports } from './task-reports';

export interface Result {
  /** How many files were checked. */
  readonly files: number;
  /** File by file, and from top to bottom. */
  readonly reports: readonly Report[];
}

/** Checks all that lies in `folder`, which is the project or a part of it, and what the user's own setup adds. */
export function checkFolder(context: ProjectContext, folder: string): Result {
  const { project, disk } = context;
  const claimed = new Map<string, Set<HostId | undefined>>();
  /** A file counts once for each host, however many links and bundles lead to it. */
  const claim = (path: string, host: HostId | undefined): boolean => {
    if ((isInside(project, path) && !isInside(folder, path)) || isIgnored(path, context)) return false;
    const real = disk.isFile(path) ? disk.realPath(path) : path;
    const hosts = claimed.get(real) ?? new Set();
    return !hosts.has(host) && Boolean(claimed.set(real, hosts.add(host)));
  };
  const found = Array.from(inventoriesFor(context, folder)).flatMap((inventory) => [
    ...inventory.files
      .filter((file) => !isInherited(file, inventory.project))
      .filter(({ source, host }) => claim(source.path, host.id))
      .flatMap((file) => checkFile(file, inventory).map(reportOf)),
    ...unreadableReports(inventory).filter(({ source, hosts }) => claim(source.path, hosts[0])),
  ]);
  const own = [...taskReports(context), ...hookTestReports(context)].filter(({ source }) =>
    isInside(folder, source.path),
  );
  return {
    files: claimed.size,
    reports: [...configReports(context), ...own, ...mergeAcrossHosts(found, disk)].sort(byFile),
  };
}

/** A skill or agent of a folder above. It can be referred to from here, and is judged where it lies. */
function isInherited({ kind, place, source }: InventoryFile, project: string): boolean {
  return (
    kind !== 'settings' && place.scope === 'project' && !place.declared && !isInside(project, source.path)
  );
}

function* inventoriesFor(context: ProjectContext, folder: string): Generator<Inventory> {
  const { project, environment, disk } = context;
  const usesHost = Object.values(HOSTS)
    .flatMap(foldersOf)
    .some((mark) => disk.stat(join(project, mark)));
  if (usesHost || environment.home !== NO_HOME) yield scan(context);
  const above = foldersDownTo(project, folder)
    .slice(0, -1)
    .map((path) => ({ path, names: disk.list(path) }));
  const scanned = new Set<string>();
  for (const { path, names } of [...above, ...foldersFrom(disk, folder)]) {
    for (const bundle of bundlesAt(context, path, names)) {
      const keys = [...bundle.setups.values()]
        .flatMap(({ places }) => places)
        .map((place) => `${place.kind} ${place.path}`);
      if (keys.every((key) => scanned.has(key))) continue;
      for (const key of keys) scanned.add(key);
      yield scanBundle(bundle);
    }
  }
}

/** By code unit, which unlike a locale's order is the same on every machine. */
function byFile({ source: a }: Report, { source: b }: Report): number {
  return Number(a.path > b.path) - Number(a.path < b.path);
}
