import { GITIGNORE, isIgnoredBy } from '../../analysis/inventory/git-ignore';
import { HOSTS } from '../../hosts';
import type { Disk } from '../../platform/disk';
import { TACKLE_FOLDER } from '../../platform/layout';
import { ancestors, childOf } from '../../platform/paths';

/** A host's own folder is read as the host reads it. */
const NOT_SEARCHED = [
  'node_modules',
  '.git',
  TACKLE_FOLDER,
  ...Object.values(HOSTS).map(({ folder }) => folder),
];

export interface Folder {
  readonly path: string;
  readonly names: readonly string[];
}

export function isSearched(name: string): boolean {
  return !NOT_SEARCHED.includes(name);
}

/** From the project to `folder`, both included. None if `folder` lies outside. */
export function foldersDownTo(project: string, folder: string): string[] {
  const upward = ancestors(folder);
  return upward.slice(0, upward.indexOf(project) + 1).reverse();
}

/**
 * `path` and the folders below it, each before those in it. It follows no link, and leaves out
 * what git ignores, which a fresh clone would not have.
 */
export function* foldersFrom(disk: Disk, path: string, above: readonly string[] = []): Generator<Folder> {
  const names = disk.list(path);
  yield { path, names };
  const ignoring = names.includes(GITIGNORE) ? [path, ...above] : above;
  const subfolders = disk.subfolders(path).filter(isSearched);
  for (const subfolder of subfolders.map((name) => childOf(path, name)))
    if (!isIgnoredBy(disk, ignoring, subfolder, '/')) yield* foldersFrom(disk, subfolder, ignoring);
}
