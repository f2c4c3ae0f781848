import { basename, dirname } from 'node:path';
import { HOSTS } from '../hosts';
import { NO_HOME, type Host, type Place, type Setup, type Surroundings } from '../hosts/host';
import { discover, SKILL_FILE } from '../inventory/discover';
import type { Inventory } from '../inventory/model';
import { scanSetups } from '../inventory/scan';
import { discoverCollected } from './collection';
import { foldersDownTo } from './folders';

/**
 * Files that are used together and so judged together, apart from all others in the repository:
 * a nested project, a plugin, or one part of a collection, such as a translation.
 */
export interface Bundle {
  readonly host: Host;
  readonly surroundings: Surroundings;
  readonly setup: Setup;
}

const SHARED_FOLDERS = ['skills', 'commands', 'agents', 'hooks'];

/** The bundles that start at a folder of the project, which holds these names. An earlier one has first claim to a file. */
export function bundlesAt(surroundings: Surroundings, folder: string, names: readonly string[]): Bundle[] {
  return Object.values(HOSTS).flatMap((host) => {
    const isNested = folder !== surroundings.project && names.includes(host.folder);
    const maySharePlaces = names.some(
      (name) => name === host.packaging.folder || SHARED_FOLDERS.includes(name),
    );
    const groups = [
      maySharePlaces ? sharedPlaces(surroundings, host, folder) : [],
      names.includes(SKILL_FILE) ? placesAroundSkill(surroundings, host, folder) : [],
    ];
    return [
      ...(isNested ? [nestedProject(surroundings, host, folder)] : []),
      ...groups
        .filter((places) => places.length > 0)
        .map((places) => ({
          host,
          surroundings,
          setup: { places, trusted: true, switchedOffBy: () => undefined },
        })),
    ];
  });
}

export function scanBundle({ host, surroundings, setup }: Bundle): Inventory {
  return scanSetups(surroundings, new Map([[host, setup]]), (disk, place) =>
    place.inCollection ? discoverCollected(disk, place, host) : discover(disk, place),
  );
}

/** The same surroundings on nobody's machine. Only the PATH stays, to tell of programs that are not installed. */
export function withoutUser(surroundings: Surroundings): Surroundings {
  const { PATH, PATHEXT } = surroundings.environment.variables;
  return { ...surroundings, environment: { home: NO_HOME, variables: { PATH, PATHEXT } } };
}

function nestedProject(outer: Surroundings, host: Host, project: string): Bundle {
  const surroundings = { ...outer, project, outerProject: outer.project };
  return { host, surroundings, setup: host.survey(surroundings) };
}

function sharedPlaces(surroundings: Surroundings, host: Host, folder: string): Place[] {
  const declared = host.packaging.declaredPlugin(surroundings.disk, folder);
  if (declared.length > 0 || isForeign(surroundings, host, folder)) return declared;
  return isInSkill(surroundings, folder) ? [] : host.packaging.undeclared(surroundings.disk, folder);
}

/** A skill's `agents` and `commands` are material that it refers to. */
function isInSkill({ project, disk }: Surroundings, folder: string): boolean {
  return foldersDownTo(project, folder).some(
    (each) => each !== project && disk.list(each).includes(SKILL_FILE),
  );
}

/** A skill anywhere is judged with the skills beside it. */
function placesAroundSkill(surroundings: Surroundings, host: Host, folder: string): Place[] {
  if (folder === surroundings.project) {
    const plugin = { name: basename(folder), root: folder };
    return [{ holds: 'skills', path: folder, scope: 'plugin', plugin }];
  }
  const path = dirname(folder);
  return isForeign(surroundings, host, path)
    ? []
    : [{ holds: 'skills', path, scope: 'project', inCollection: true }];
}

function isForeign({ project, disk }: Surroundings, { packaging }: Host, folder: string): boolean {
  // The project's own name says nothing: a clone can have any.
  const nameOf = (path: string): string => (path === project ? '' : basename(path));
  return foldersDownTo(project, folder).some((each) => packaging.isForeign(nameOf(each), disk.list(each)));
}
