// What a repository holds besides the project's own setup. `tackle check`, the tree and the Problems panel all go by this.
import { dirname } from 'node:path';
import { SKILL_FILE } from '../../analysis/inventory/discover';
import type { Inventory, InventoryFile } from '../../analysis/inventory/model';
import { isIgnored } from '../../analysis/rules/config';
import type { ProjectContext } from '../../hosts/host';
import type { HostId } from '../../hosts/registry';
import { isInside } from '../../platform/paths';
import { BUNDLE_MARKS, bundlesAt, scanBundle, type Bundle } from './bundles';
import { foldersDownTo, foldersFrom, type Folder } from './folders';
import { unreadableReports, type Report } from './report';

/** How far the views search. They must answer at once, also in a folder that holds all of someone's work. */
export const MAX_VIEWED_FOLDERS = 20_000;

/** The files that are judged in one inventory. */
export interface Share {
  readonly inventory: Inventory;
  /** Unset for the project's own. */
  readonly bundle?: Bundle;
  readonly files: readonly InventoryFile[];
  readonly unreadable: readonly Report[];
}

export interface Discovery {
  readonly shares: readonly Share[];
  /** How many different files they hold. */
  readonly fileCount: number;
  /** Whether the search stopped at `maxFolders`. */
  readonly isCutShort: boolean;
}

interface Options {
  /** The project's own inventory, which has first claim. */
  readonly own?: Inventory;
  /** The project, or a part of it. */
  readonly folder?: string;
  readonly maxFolders?: number;
}

export function discoverIn(context: ProjectContext, options: Options): Discovery {
  const { project, disk } = context;
  const { own, folder = project, maxFolders = Infinity } = options;
  const claimed = new Map<string, Set<HostId | undefined>>();
  /** A file counts once for each host, however many links and bundles lead to it. */
  const claim = (path: string, host: HostId | undefined): boolean => {
    const isBeside = folder !== project && isInside(project, path) && !isInside(folder, path);
    if (isBeside || isIgnored(path, context)) return false;
    const real = disk.isFile(path) ? disk.realPath(path) : path;
    const hosts = claimed.get(real) ?? new Set();
    return !hosts.has(host) && Boolean(claimed.set(real, hosts.add(host)));
  };
  const shareOf = (inventory: Inventory, bundle?: Bundle): Share => ({
    inventory,
    bundle,
    files: inventory.files
      .filter((file) => !isInherited(file, inventory.project))
      .filter(({ source, host }) => claim(source.path, host.id)),
    unreadable: unreadableReports(inventory).filter(({ source, hosts }) => claim(source.path, hosts[0])),
  });
  const above = foldersDownTo(project, folder)
    .slice(0, -1)
    .map((path) => ({ path, names: disk.list(path) }));
  const { marked, isCutShort } = markedFolders(context, folder, maxFolders);
  const shares = [
    ...(own ? [shareOf(own)] : []),
    ...Array.from(bundlesIn(context, [...above, ...marked]), (bundle) => shareOf(scanBundle(bundle), bundle)),
  ];
  return { shares, fileCount: claimed.size, isCutShort };
}

/** For the views. A home folder that is opened holds other projects, and is none itself. */
export function discoverBeside(own: Inventory): Discovery {
  const { project, environment, disk } = own;
  return disk.isSame(project, environment.home)
    ? discoverIn(own, { own, maxFolders: 0 })
    : discoverIn({ project, environment, disk }, { own, maxFolders: MAX_VIEWED_FOLDERS });
}

/** A skill or agent of a folder above. It can be referred to from here, and is judged where it lies. */
function isInherited({ kind, place, source }: InventoryFile, project: string): boolean {
  return (
    kind !== 'settings' && place.scope === 'project' && !place.declared && !isInside(project, source.path)
  );
}

/** The folders at which a bundle may start, each with only the names that say so. */
function markedFolders(
  { disk }: ProjectContext,
  top: string,
  maxFolders: number,
): { marked: Folder[]; isCutShort: boolean } {
  return disk.search(`${maxFolders} ${top}`, (searched) => {
    const marked: Folder[] = [];
    const aroundSkills = new Set<string>();
    let seen = 0;
    for (const { path, names } of foldersFrom(searched, top)) {
      if (++seen > maxFolders) return { marked, isCutShort: maxFolders > 0 };
      // Skills that lie side by side make one bundle, which the first of them leads to.
      const isKnown = (name: string): boolean => name === SKILL_FILE && aroundSkills.has(dirname(path));
      const marks = names.filter((name) => BUNDLE_MARKS.has(name) && !isKnown(name));
      if (marks.includes(SKILL_FILE)) aroundSkills.add(dirname(path));
      if (marks.length > 0) marked.push({ path, names: marks });
    }
    return { marked, isCutShort: false };
  });
}

function* bundlesIn(context: ProjectContext, folders: readonly Folder[]): Generator<Bundle> {
  const scanned = new Set<string>();
  for (const { path, names } of folders) {
    for (const bundle of bundlesAt(context, path, names)) {
      const keys = [...bundle.setups].flatMap(([host, { places }]) =>
        places.map((place) => `${host.id} ${place.kind} ${place.path}`),
      );
      if (keys.every((key) => scanned.has(key))) continue;
      for (const key of keys) scanned.add(key);
      yield bundle;
    }
  }
}
