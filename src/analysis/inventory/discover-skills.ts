import { basename, join } from 'node:path';
import { stringAt } from '../../formats/tree';
import { HOSTS } from '../../hosts';
import type { Layout, ConfigSource } from '../../hosts/host';
import type { Disk } from '../../platform/disk';
import { childOf } from '../../platform/paths';
import {
  brokenLinkAt,
  circleAt,
  entriesOf,
  frontmatterAt,
  isDescribed,
  isDocumentName,
  isLinkedFile,
  SET_ASIDE,
  SKILL_FILE,
  type FolderMatch,
} from './candidates';

export function skillsIn(disk: Disk, { path, plugin }: ConfigSource, layout: Layout): FolderMatch[] {
  // A plugin may name one skill's own folder.
  if (plugin && disk.stat(join(path, SKILL_FILE))) return skillIn(disk, path);
  const matches = entriesOf(disk, path, (entry) => {
    if (layout.skips?.test(basename(entry))) return [];
    if (layout.includesRoot && basename(entry) === SKILL_FILE) return skillIn(disk, path);
    if (!disk.isFolder(entry)) return looseSkill(disk, entry);
    return layout.depth > 1 ? skillsBelow(disk, entry, layout, new Set()) : skillsAt(disk, entry);
  }).map((match): FolderMatch =>
    layout.skipsLinks && !match.misplaced && !match.brokenLink && isLinkedFile(disk, match.path)
      ? { ...match, misplaced: 'link' }
      : match,
  );
  const found = matches.filter(({ misplaced }) => !misplaced);
  const missed = matches.filter(({ misplaced }) => misplaced);
  // A link may bring a misplaced skill to where the host finds it.
  const reached = new Set(missed.length > 0 ? found.map((match) => disk.realPath(match.path)) : []);
  return [...found, ...missed.filter((match) => !reached.has(disk.realPath(match.path)))];
}

export function isPlugin(disk: Disk, folder: string): boolean {
  return Object.values(HOSTS).some(({ packaging }) => packaging?.collections?.hasManifest(disk, folder));
}

function skillsAt(disk: Disk, folder: string): FolderMatch[] {
  const skill = skillIn(disk, folder);
  if (skill.length > 0 && !skill.some(({ misplaced }) => misplaced)) return skill;
  // A plugin's manifest says where its skills are, so none of them is misplaced.
  if (isPlugin(disk, folder)) return [];
  if (skill.length > 0 || SET_ASIDE.test(basename(folder))) return skill;
  return (
    circleAt(disk, folder) ??
    subfolders(disk, folder)
      .flatMap((deeper) => skillIn(disk, deeper))
      .map((match) => ({ ...match, misplaced: 'depth' }))
  );
}

/** For a host that looks in all folders down to a depth, those of other skills too. */
function skillsBelow(disk: Disk, folder: string, layout: Layout, visited: Set<string>): FolderMatch[] {
  const circle = circleAt(disk, folder);
  if (circle ?? visited.has(disk.realPath(folder))) return circle ?? [];
  visited.add(disk.realPath(folder));
  const own = skillIn(disk, folder);
  if (layout.depth === 0) return own.map((match) => ({ ...match, misplaced: 'depth' }));
  const deeper = subfolders(disk, folder)
    .filter((path) => !layout.skips?.test(basename(path)) && basename(path) !== 'node_modules')
    .flatMap((path) => skillsBelow(disk, path, { ...layout, depth: layout.depth - 1 }, visited));
  // In a skill's folder, a file that only resembles a skill is its material.
  return [
    ...own,
    ...deeper.filter(({ misplaced, brokenLink }) => own.length === 0 || !(misplaced ?? brokenLink)),
  ];
}

function skillIn(disk: Disk, folder: string): FolderMatch[] {
  const name = basename(folder);
  const path = childOf(folder, SKILL_FILE);
  // Asking for the exact name lets a file system that ignores case answer as it would the host.
  if (disk.stat(path)) return [{ path, name }];
  if (disk.list(folder).includes(SKILL_FILE)) return brokenLinkAt(path, name);
  const nearMiss = disk
    .list(folder)
    .find(
      (file) =>
        /^skills?\.md(\.md|\.txt)?$/i.test(file) ||
        (file === `${name}.md` && isDescribed(disk, join(folder, file))),
    );
  return nearMiss ? [{ path: join(folder, nearMiss), name, misplaced: 'name' }] : [];
}

function looseSkill(disk: Disk, path: string): FolderMatch[] {
  const stem = basename(path, '.md');
  if (!path.endsWith('.md') || (isDocumentName(stem) && stem !== 'SKILL') || !isDescribed(disk, path))
    return [];
  const ownName = /^[\w-]+$/.exec(stringAt(frontmatterAt(disk, path)?.root, 'name') ?? '')?.[0];
  return [{ path, name: stem === 'SKILL' ? (ownName ?? 'skill') : stem, misplaced: 'loose' }];
}

function subfolders(disk: Disk, folder: string): string[] {
  return disk
    .list(folder)
    .map((name) => childOf(folder, name))
    .filter((path) => disk.isFolder(path));
}
