import { existsSync, realpathSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { attempt, Refusal } from '../../../platform/errors';
import { lsFiles } from '../../../platform/git/run';
import { resolveSymlinks, isInside, projectRelative } from '../../../platform/paths';
import { isForeign, isInstalled } from './kinds';
import type { Omission } from './left-out';
import { walk } from './walk';

const MAX_FILES = 200_000;

export interface FileListing {
  /** Sorted. None is in a folder outside the project. */
  readonly files: readonly string[];
  /** What git lists but has no files of this project: repositories within it, and folders that are linked or gone. */
  readonly leftOut: readonly Omission[];
}

/** The project's own files that git does not ignore. */
export function listFiles(project: string): string[] {
  return listAll(project).files.filter((path) => !isForeign(path));
}

/** All that git tracks, and all that it would add, installed packages aside. */
export function listAll(project: string): FileListing {
  // Each line starts with a tag, which is `?` for a file that is not tracked.
  const tagged = lsFiles(project, ['-t', '--cached', '--others', '--exclude-standard']);
  const listed = tagged?.flatMap((line) =>
    line.startsWith('?') && isInstalled(line.slice(2)) ? [] : line.slice(2),
  );
  const isReal = realFolders(project);
  const files = new Set<string>();
  const leftOut: Omission[] = [];
  let own = 0;
  // A repository further up may ignore the whole project.
  for (const path of listed?.length ? listed : walk(project, Infinity, isInstalled)) {
    if (path.endsWith('/')) leftOut.push({ path: path.slice(0, -1), reason: 'submodule' });
    else if (isReal(posix.dirname(path))) files.add(path);
    else leftOut.push({ path, reason: existsSync(join(project, path)) ? 'link' : 'missing' });
    if (!isForeign(path) && ++own > MAX_FILES)
      throw new Refusal(`This folder has more than ${MAX_FILES} files, which is too many to index.`);
  }
  return { files: [...files].sort(), leftOut };
}

/** A path as the index spells it. Nothing, for one outside the project. */
export function pathIn(project: string, absolute: string): string | undefined {
  const [root, path] = isInside(project, absolute)
    ? [project, absolute]
    : [resolveSymlinks(project), resolveSymlinks(absolute)];
  return isInside(root, path) ? projectRelative(root, path) : undefined;
}

/** A path that the user typed. It may start from here, or from the project's root, as those that Tackle prints do. */
export function typedPath(project: string, typed: string): string | undefined {
  const found = [resolve(typed), resolve(project, typed)].find((each) => existsSync(each));
  const path = found && pathIn(project, found);
  if (found && path === undefined) throw notInProject(typed);
  return path;
}

export function notInProject(typed: string): Refusal {
  return new Refusal(`${typed} is no file or folder of this project.`);
}

function realFolders(project: string): (folder: string) => boolean {
  const root = resolveSymlinks(project);
  const known = new Map<string, boolean>();
  return (folder) => {
    let isReal = known.get(folder);
    if (isReal !== undefined) return isReal;
    const path = join(root, folder);
    const real = attempt(() => realpathSync.native(path));
    isReal = real === path || isInside(root, real ?? '/');
    known.set(folder, isReal);
    return isReal;
  };
}
