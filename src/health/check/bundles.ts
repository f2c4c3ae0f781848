import { basename, dirname } from 'node:path';
import { HOSTS } from '../../hosts';
import { NO_HOME, type Host, type Packaging, type Place, type Surroundings } from '../../hosts/host';
import { discover, SKILL_FILE } from '../../analysis/inventory/discover';
import type { Inventory } from '../../analysis/inventory/model';
import { marksOf } from '../../analysis/inventory/project-of';
import { scanSetups } from '../../analysis/inventory/scan';
import { discoverCollected } from './collection';
import { foldersDownTo } from './folders';

/**
 * Files that are used together and so judged together, apart from all others in the repository:
 * a nested project, a plugin, or one part of a collection, such as a translation.
 */
export interface Bundle {
  readonly surroundings: Surroundings;
  readonly setups: Inventory['setups'];
}

const SHARED_FOLDERS = ['skills', 'commands', 'agents', 'hooks'];

/** The bundles that start at a folder of the project, which holds these names. An earlier one has first claim to a file. */
export function bundlesAt(surroundings: Surroundings, folder: string, names: readonly string[]): Bundle[] {
  const nested =
    folder === surroundings.project
      ? []
      : Object.values(HOSTS).filter((host) => marksOf(host).some((mark) => names.includes(mark)));
  const shared = Object.values(HOSTS).flatMap((host) => {
    const { packaging } = host;
    if (!packaging) return [];
    const maySharePlaces = names.some((name) => name === packaging.folder || SHARED_FOLDERS.includes(name));
    const groups = [
      maySharePlaces ? sharedPlaces(surroundings, packaging, folder) : [],
      names.includes(SKILL_FILE) ? placesAroundSkill(surroundings, packaging, folder) : [],
    ];
    return groups
      .filter((places) => places.length > 0)
      .map((places) => ({
        surroundings,
        setups: new Map([[host, { places, trusted: true, switchedOffBy: () => undefined }]]),
      }));
  });
  return nested.length > 0 ? [nestedProject(surroundings, nested, folder), ...shared] : shared;
}

export function scanBundle({ surroundings, setups }: Bundle): Inventory {
  return scanSetups(surroundings, setups, (disk, place, host) =>
    place.inCollection ? discoverCollected(disk, place, host) : discover(disk, place),
  );
}

/** The same surroundings on nobody's machine. Only the PATH stays, to tell of programs that are not installed. */
export function withoutUser(surroundings: Surroundings): Surroundings {
  const { PATH, PATHEXT } = surroundings.environment.variables;
  return { ...surroundings, environment: { home: NO_HOME, variables: { PATH, PATHEXT } } };
}

function nestedProject(outer: Surroundings, hosts: readonly Host[], project: string): Bundle {
  const surroundings = { ...outer, project, outerProject: outer.project };
  return { surroundings, setups: new Map(hosts.map((host) => [host, host.survey(surroundings)])) };
}

function sharedPlaces(surroundings: Surroundings, packaging: Packaging, folder: string): Place[] {
  const declared = packaging.declaredPlugin(surroundings.disk, folder);
  if (declared.length > 0 || isForeign(surroundings, packaging, folder)) return declared;
  return isInSkill(surroundings, folder) ? [] : packaging.undeclared(surroundings.disk, folder);
}

/** A skill's `agents` and `commands` are material that it refers to. */
function isInSkill({ project, disk }: Surroundings, folder: string): boolean {
  return foldersDownTo(project, folder).some(
    (each) => each !== project && disk.list(each).includes(SKILL_FILE),
  );
}

/** A skill anywhere is judged with the skills beside it. */
function placesAroundSkill(surroundings: Surroundings, packaging: Packaging, folder: string): Place[] {
  if (folder === surroundings.project) {
    const plugin = { name: basename(folder), root: folder };
    return [{ holds: 'skills', path: folder, scope: 'plugin', plugin }];
  }
  const path = dirname(folder);
  return isForeign(surroundings, packaging, path)
    ? []
    : [{ holds: 'skills', path, scope: 'project', inCollection: true }];
}

function isForeign({ project, disk }: Surroundings, packaging: Packaging, folder: string): boolean {
  // The project's own name says nothing: a clone can have any.
  const nameOf = (path: string): string => (path === project ? '' : basename(path));
  return foldersDownTo(project, folder).some((each) => packaging.isForeign(nameOf(each), disk.list(each)));
}
