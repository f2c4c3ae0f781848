import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { attempt, Refusal } from './errors';

const MAX_LINKS = 40;

/** `path` as Tackle prints and stores it: relative to the project, with `/` on every system. */
export function projectRelative(project: string, path: string): string {
  return relative(project, path).replaceAll(sep, '/');
}

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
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
