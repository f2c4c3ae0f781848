// What the searches for skills, commands and agents share.
import { basename, dirname, join } from 'node:path';
import { frontmatterOf, type Frontmatter } from '../../formats/frontmatter';
import { stringAt } from '../../formats/tree';
import type { Disk, Unreadable } from '../../platform/disk';
import { childOf, isInside } from '../../platform/paths';
import type { Definition } from './model';

export const SKILL_FILE = 'SKILL.md';
/** Names with which people set a file or folder aside on purpose. */
export const SET_ASIDE = /^[._]/;
const DOCUMENT_NAME = /^(readme|changelog|contributing|license|notes|index|todo)\b/i;

export interface Candidate extends Pick<Definition, 'place' | 'name' | 'misplaced'> {
  readonly path: string;
  readonly brokenLink?: Unreadable;
}

export type FolderMatch = Omit<Candidate, 'place'>;

export function isDocumentName(stem: string): boolean {
  return DOCUMENT_NAME.test(stem) || SET_ASIDE.test(stem) || /^[A-Z_-]{4,}$/.test(stem);
}

export function isDescribed(disk: Disk, path: string): boolean {
  return stringAt(frontmatterAt(disk, path)?.root, 'description') !== undefined;
}

export function frontmatterAt(disk: Disk, path: string): Frontmatter | undefined {
  const file = disk.readText(path);
  return file && frontmatterOf(file);
}

export function entriesOf(
  disk: Disk,
  folder: string,
  matchesAt: (path: string) => FolderMatch[],
): FolderMatch[] {
  return disk
    .list(folder)
    .map((name) => childOf(folder, name))
    .flatMap((path) => (disk.stat(path) ? matchesAt(path) : brokenLinkAt(path)));
}

/** For a name that its folder lists, but that leads to no file. */
export function brokenLinkAt(path: string, name = basename(path, '.md')): FolderMatch[] {
  // Emacs locks a file with a dangling link named `.#file`.
  if (name.startsWith('.#')) return [];
  return [{ path, name, brokenLink: { path, problem: 'is a link that leads nowhere, or in a circle' } }];
}

export function circleAt(disk: Disk, path: string): FolderMatch[] | undefined {
  if (!isInside(disk.realPath(path), disk.realPath(dirname(path)))) return undefined;
  return [
    { path, name: basename(path), brokenLink: { path, problem: 'is a link to a folder that holds it' } },
  ];
}

/** Whether the file itself is a link, and not only a folder above it. */
export function isLinkedFile(disk: Disk, path: string): boolean {
  return disk.realPath(path) !== join(disk.realPath(dirname(path)), basename(path));
}
