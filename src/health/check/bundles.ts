import { basename, dirname, join } from 'node:path';
import { discover, SKILL_FILE } from '../../analysis/inventory/discover';
import type { Inventory } from '../../analysis/inventory/model';
import { scanSetups } from '../../analysis/inventory/scan';
import { HOSTS } from '../../hosts';
import {
  NO_HOME,
  type Host,
  type HostSetup,
  type Collections,
  type ConfigSource,
  type ProjectContext,
} from '../../hosts/host';
import { foldersOf } from '../../hosts/profile';
import { discoverCollected } from './collection';
import { foldersDownTo } from './folders';

/**
 * Files that are used together and so judged together, apart from all others in the repository:
 * a nested project, a plugin, or one part of a collection, such as a translation.
 */
export interface Bundle {
  readonly context: ProjectContext;
  readonly setups: Inventory['setups'];
  readonly kind: 'project' | 'plugin' | 'collection';
  readonly folder: string;
}

type Places = ReadonlyMap<Host, readonly ConfigSource[]>;

const SHARED_FOLDERS = ['skills', 'commands', 'agents', 'hooks'];

/** The names by which `bundlesAt` goes. */
export const BUNDLE_MARKS = new Set(
  [
    SKILL_FILE,
    ...SHARED_FOLDERS,
    ...Object.values(HOSTS).flatMap((host) => [...foldersOf(host), host.packaging?.mark ?? []].flat()),
  ].map((path) => path.replace(/\/.*/, '')),
);

/** The bundles that start at a folder of the project, which holds these names. An earlier one has first claim to a file. */
export function bundlesAt(context: ProjectContext, folder: string, names: readonly string[]): Bundle[] {
  const has = (mark: string): boolean =>
    names.includes(mark) || (names.includes(dirname(mark)) && context.disk.isFolder(join(folder, mark)));
  const nested =
    folder === context.project ? [] : Object.values(HOSTS).filter((host) => foldersOf(host).some(has));
  const hosts = Object.values(HOSTS);
  const placesBy = (find: (host: Host) => ConfigSource[] | undefined): Places =>
    new Map(hosts.map((host) => [host, find(host) ?? []] as const).filter(([, places]) => places.length > 0));
  const mayShare = ({ packaging }: Host): boolean =>
    names.some((name) => name === packaging?.mark || SHARED_FOLDERS.includes(name));
  const groups = [
    placesBy(({ packaging }) =>
      packaging && names.includes(packaging.mark) ? packaging.marketplaceIn?.(context.disk, folder) : [],
    ),
    // A plugin may be made for several hosts, and is then one bundle.
    placesBy((host) => (mayShare(host) ? sharedPlaces(context, host, folder) : [])),
    placesBy(({ packaging }) =>
      packaging?.collections && names.includes(SKILL_FILE)
        ? placesAroundSkill(context, packaging.collections, folder)
        : [],
    ),
  ];
  const shared = groups.flatMap((places) => bundleOf(context, folder, places) ?? []);
  return nested.length > 0 ? [nestedProject(context, nested, folder), ...shared] : shared;
}

function bundleOf(context: ProjectContext, folder: string, byHost: Places): Bundle | undefined {
  const [[first] = []] = byHost.values();
  if (!first) return undefined;
  const setups = new Map(
    Array.from(byHost, ([host, places]): [Host, HostSetup] => [
      host,
      { places, trusted: true, isDeclared: byHost.size > 1 || undefined },
    ]),
  );
  return first.inCollection
    ? { context, setups, kind: 'collection', folder: folderAround(first) }
    : { context, setups, kind: 'plugin', folder };
}

export function scanBundle({ context, setups }: Bundle): Inventory {
  return scanSetups(context, setups, (disk, place, host) =>
    place.inCollection ? discoverCollected(disk, place, host) : discover(disk, place),
  );
}

/** The same surroundings on nobody's machine. Only the PATH stays, to tell of programs that are not installed. */
export function withoutUser(context: ProjectContext): ProjectContext {
  const { PATH, PATHEXT } = context.environment.variables;
  return { ...context, environment: { ...context.environment, home: NO_HOME, variables: { PATH, PATHEXT } } };
}

function nestedProject(outer: ProjectContext, hosts: readonly Host[], project: string): Bundle {
  const context = { ...outer, project, outerProject: outer.project };
  const setups = new Map(hosts.map((host) => [host, host.survey(context)]));
  return { context, setups, kind: 'project', folder: project };
}

/** A folder named `skills` says less about a collection than the one that holds it. */
function folderAround({ path, kind }: ConfigSource): string {
  return basename(path) === kind ? dirname(path) : path;
}

function sharedPlaces(context: ProjectContext, { packaging }: Host, folder: string): ConfigSource[] {
  const declared = packaging?.declaredPlugin(context.disk, folder) ?? [];
  const collections = packaging?.collections;
  if (declared.length > 0 || !collections || isForeign(context, collections, folder)) return declared;
  return isInSkill(context, folder) ? [] : collections.undeclared(context.disk, folder);
}

/** A skill's `agents` and `commands` are material that it refers to. */
function isInSkill({ project, disk }: ProjectContext, folder: string): boolean {
  return foldersDownTo(project, folder).some(
    (each) => each !== project && disk.list(each).includes(SKILL_FILE),
  );
}

/** A skill anywhere is judged with the skills beside it. */
function placesAroundSkill(
  context: ProjectContext,
  collections: Collections,
  folder: string,
): ConfigSource[] {
  const layout = collections.skillsLayout;
  if (folder === context.project) {
    const plugin = { name: basename(folder), root: folder };
    return [{ kind: 'skills', path: folder, scope: 'plugin', plugin, layout }];
  }
  const path = dirname(folder);
  return isForeign(context, collections, path)
    ? []
    : [{ kind: 'skills', path, scope: 'project', inCollection: true, layout }];
}

function isForeign({ project, disk }: ProjectContext, collections: Collections, folder: string): boolean {
  // The project's own name says nothing: a clone can have any.
  const nameOf = (path: string): string => (path === project ? '' : basename(path));
  return foldersDownTo(project, folder).some((each) => collections.isForeign(nameOf(each), disk.list(each)));
}
