import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Environment } from './environment';
import { attempt, Refusal } from './errors';

const MAX_LINKS = 40;

/** `path` as Tackle prints and stores it: relative to the project, with `/` on every system. */
export function projectRelative(project: string, path: string): string {
  return relative(project, path).replaceAll(sep, '/');
}

/** `join` for a clean path and a name in it. A search does this thousands of times, and needs nothing cleaned. */
export function childOf(folder: string, name: string): string {
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** One spelling for all that lead to the same file. Windows and macOS ignore letter case. */
export function pathKey(path: string, { platform }: Environment): string {
  if (platform === 'darwin') return path.normalize().toLowerCase();
  return platform === 'win32'
    ? path
        .replace(/^\\\\\?\\/, '')
        .replaceAll('\\', '/')
        .toLowerCase()
    : path;
}

/** An editor writes `c:\`, where Windows and the hosts write `C:\`. */
export function withUpperCaseDrive(path: string): string {
  return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** Like `isInside`, for a path that another program has spelled. */
export function isInsideAny(folders: readonly string[], path: string, environment: Environment): boolean {
  return folders.some((folder) => isInside(pathKey(folder, environment), pathKey(path, environment)));
}

/** The key under which another program's table has `path`. */
export function keyFor(table: object, path: string, environment: Environment): string | undefined {
  const wanted = pathKey(path, environment);
  return Object.hasOwn(table, path)
    ? path
    : Object.keys(table).find((key) => pathKey(key, environment) === wanted);
}

/** `folder`, its parent, and so on up to the root. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** Where a write to `path` would land. Unlike `realpath`, it allows missing files and dangling links. */
export function resolveSymlinks(path: string, linksLeft = MAX_LINKS): string {
  if (linksLeft === 0) throw new Refusal(`${path} is a link that leads in a circle.`);
  // Asking first is much quicker than an exception, and hooks come this way.
  const existing = existsSync(path) ? attempt(() => realpathSync.native(path)) : undefined;
  if (existing !== undefined || dirname(path) === path) return existing ?? path;
  const folder = resolveSymlinks(dirname(path), linksLeft);
  const target = isLink(path) ? readlinkSync(path) : undefined;
  return target === undefined
    ? join(folder, basename(path))
    : resolveSymlinks(resolve(folder, target), linksLeft - 1);
}

export function leavesProject(project: string, path: string): boolean {
  return !isInside(resolveSymlinks(project), resolveSymlinks(path));
}

export function isLink(path: string): boolean {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }))?.isSymbolicLink() ?? false;
}
