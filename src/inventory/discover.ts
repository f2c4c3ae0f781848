import { basename, join } from 'node:path';
import type { Disk } from '../base/disk';
import type { Place } from '../hosts/host';
import type { Definition } from './model';

const SKILL_FILE = 'SKILL.md';
const MAX_FOLDER_DEPTH = 10;

export interface Candidate extends Pick<Definition, 'place' | 'name' | 'misplaced'> {
  readonly path: string;
}

type Match = Omit<Candidate, 'place'>;

/** The files in a place, with those that were meant for the host but that it will miss. */
export function discover(disk: Disk, place: Place): Candidate[] {
  return matchesIn(disk, place).map((match) => ({ ...match, place }));
}

function matchesIn(disk: Disk, { holds, path, plugin }: Place): Match[] {
  if (!disk.isFolder(path) || holds === 'settings' || holds === 'hooks')
    return [{ path, name: basename(path, '.md') }];
  if (holds !== 'skills') return markdownBelow(disk, path, [], new Set());
  // A plugin may name one skill's own folder.
  const single = plugin ? skillIn(disk, path) : [];
  return single.length > 0 ? single : subfolders(disk, path).flatMap((folder) => skillsAt(disk, folder));
}

function skillsAt(disk: Disk, folder: string): Match[] {
  const skill = skillIn(disk, folder);
  if (skill.length > 0) return skill;
  return subfolders(disk, folder)
    .flatMap((deeper) => skillIn(disk, deeper))
    .map((match) => ({ ...match, misplaced: 'depth' }));
}

function skillIn(disk: Disk, folder: string): Match[] {
  const name = basename(folder);
  // Asking for the exact name lets a file system that ignores case answer as it would the host.
  if (disk.stat(join(folder, SKILL_FILE))) return [{ path: join(folder, SKILL_FILE), name }];
  const nearMiss = disk.list(folder).find((file) => file.toLowerCase() === SKILL_FILE.toLowerCase());
  return nearMiss ? [{ path: join(folder, nearMiss), name, misplaced: 'name' }] : [];
}

function subfolders(disk: Disk, folder: string): string[] {
  return disk
    .list(folder)
    .map((name) => join(folder, name))
    .filter((path) => disk.isFolder(path));
}

function markdownBelow(disk: Disk, folder: string, prefix: readonly string[], visited: Set<string>): Match[] {
  if (prefix.length > MAX_FOLDER_DEPTH || visited.has(disk.realPath(folder))) return [];
  visited.add(disk.realPath(folder));
  return disk.list(folder).flatMap((name) => {
    const path = join(folder, name);
    if (disk.isFolder(path)) return markdownBelow(disk, path, [...prefix, name], visited);
    return name.endsWith('.md') ? [{ path, name: [...prefix, basename(name, '.md')].join(':') }] : [];
  });
}
