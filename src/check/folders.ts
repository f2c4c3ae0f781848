import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Disk } from '../base/disk';
import { attempt } from '../base/errors';
import { TACKLE_FOLDER } from '../base/layout';
import { ancestors, projectRelative } from '../base/paths';
import { HOSTS } from '../hosts';

const GITIGNORE = '.gitignore';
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

interface GitIgnore {
  readonly folder: string;
  readonly patterns: Ignore;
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
export function* foldersFrom(disk: Disk, path: string, above: readonly GitIgnore[] = []): Generator<Folder> {
  const entries = attempt(() => readdirSync(path, { withFileTypes: true })) ?? [];
  const names = entries.map(({ name }) => name);
  yield { path, names };
  const own = names.includes(GITIGNORE) ? disk.readText(join(path, GITIGNORE)) : undefined;
  const patterns = own && ignore({ ignorecase: false, allowRelativePaths: true }).add(own.text);
  const ignores = patterns ? [{ folder: path, patterns }, ...above] : above;
  const subfolders = entries.filter((entry) => entry.isDirectory() && isSearched(entry.name));
  for (const subfolder of subfolders.map(({ name }) => join(path, name)).sort())
    if (!isGitIgnored(subfolder, ignores)) yield* foldersFrom(disk, subfolder, ignores);
}

/** The nearest file that has an opinion decides. */
function isGitIgnored(path: string, ignores: readonly GitIgnore[]): boolean {
  const verdicts = ignores.map(({ folder, patterns }) => patterns.test(`${projectRelative(folder, path)}/`));
  return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
