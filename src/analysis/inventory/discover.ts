import { basename, dirname, join, parse } from 'node:path';
import { stringAt } from '../../formats/tree';
import type { Layout, ConfigSource } from '../../hosts/host';
import type { Disk } from '../../platform/disk';
import {
  brokenLinkAt,
  circleAt,
  entriesOf,
  frontmatterAt,
  isDescribed,
  isDocumentName,
  isLinkedFile,
  SKILL_FILE,
  type Candidate,
  type FolderMatch,
} from './candidates';
import { skillsIn } from './discover-skills';

export { SKILL_FILE, type Candidate };

const MAX_FOLDER_DEPTH = 10;

/** The files in a place, with those that were meant for the host but that it will miss. */
export function discover(disk: Disk, place: ConfigSource): Candidate[] {
  return matchesIn(disk, place).map((match) => ({ place, ...match }));
}

function matchesIn(disk: Disk, place: ConfigSource): FolderMatch[] {
  const { kind, path, layout } = place;
  if (kind === 'settings' || kind === 'hooks') return [{ path, name: basename(path) }];
  const isListed = disk.list(dirname(path)).includes(basename(path));
  if (isListed && !disk.stat(path)) return brokenLinkAt(path);
  if (kind === 'skills') return skillsIn(disk, place, layout);
  if (place.declared) {
    const lack = { path, problem: 'is named as an agent in the settings, but does not exist' };
    return [{ path, name: place.declared.name, brokenLink: disk.stat(path) ? undefined : lack }];
  }
  const files = disk.isFolder(path)
    ? markdownBelow(disk, place, path, [], new Set())
    : [{ path, name: basename(path, '.md') }];
  return kind === 'agents' ? files.flatMap((file) => inLayout(disk, place, layout, file)) : files;
}

function markdownBelow(
  disk: Disk,
  place: ConfigSource,
  folder: string,
  prefix: readonly string[],
  visited: Set<string>,
): FolderMatch[] {
  if (prefix.length > MAX_FOLDER_DEPTH || visited.has(disk.realPath(folder))) return [];
  visited.add(disk.realPath(folder));
  // Among commands, a folder with a skill's file is that skill, and its other files are not commands.
  if (place.kind === 'commands' && prefix.length > 0 && disk.stat(join(folder, SKILL_FILE)))
    return [{ path: join(folder, SKILL_FILE), name: prefix.join(':') }];
  return entriesOf(disk, folder, (path) => {
    if (disk.isFolder(path))
      return circleAt(disk, path) ?? markdownBelow(disk, place, path, [...prefix, basename(path)], visited);
    const { name, ext } = parse(path);
    return ext === '.md' || ext === place.layout?.ending ? [{ path, name: [...prefix, name].join(':') }] : [];
  });
}

/** Gives an agent the name in its frontmatter, and leaves out what was plainly never meant as an agent. */
function asAgent(disk: Disk, { plugin }: ConfigSource, match: FolderMatch): FolderMatch[] {
  const frontmatter = frontmatterAt(disk, match.path);
  if (!frontmatter) return [match];
  const folders = match.name.split(':').slice(0, -1);
  const name = stringAt(frontmatter.root, 'name');
  if (name) return [{ ...match, name: [...(plugin ? folders : []), name].join(':') }];
  const hasFrontmatter = frontmatter.block !== undefined || frontmatter.problem !== undefined;
  const isReference = folders.length > 0 && !plugin && !hasFrontmatter;
  return isReference || isDocumentName(basename(match.path, '.md')) ? [] : [match];
}

/** A host may look at only some of the files in its folder of agents. */
function inLayout(disk: Disk, place: ConfigSource, layout: Layout, match: FolderMatch): FolderMatch[] {
  const { path, brokenLink } = match;
  const { dir, name, ext } = parse(path);
  const folders = match.name.split(':').slice(0, -1);
  if ([...folders, name].some((each) => layout.skips?.test(each))) return [];
  if (brokenLink ?? ext === layout.ending) return [{ ...match, name }];
  const isLinked = layout.skipsLinks && isLinkedFile(disk, path);
  const misplaced = layout.ending ? 'format' : folders.length > layout.depth ? 'depth' : isLinked && 'link';
  const { suffix } = layout;
  const stem = suffix && match.name.endsWith(suffix) ? match.name.slice(0, -suffix.length) : match.name;
  if (!misplaced) return asAgent(disk, place, { ...match, name: stem });
  // Beside an agent of the same name, it is that agent's source or its prompt.
  const isMeant = isDescribed(disk, path) && !(layout.ending && disk.stat(join(dir, name + layout.ending)));
  return isMeant ? [{ ...match, name, misplaced }] : [];
}
