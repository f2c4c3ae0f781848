import { basename, dirname, join } from 'node:path';
import type { Disk, Unreadable } from '../base/disk';
import { isInside } from '../base/paths';
import { stringAt } from '../base/tree';
import type { Place } from '../hosts/host';
import { frontmatterOf, type Frontmatter } from './frontmatter';
import type { Definition } from './model';

export const SKILL_FILE = 'SKILL.md';
/** Where Codex and Gemini look, as seen from a project's skills folder. */
const OTHER_HOSTS_SKILLS = '../../.agents/skills';
const MAX_FOLDER_DEPTH = 10;
const DOCUMENT_NAME = /^(readme|changelog|contributing|license|notes|index|todo)\b/i;
/** Names with which people set a file or folder aside on purpose. */
const SET_ASIDE = /^[._]/;

export interface Candidate extends Pick<Definition, 'place' | 'name' | 'misplaced'> {
  readonly path: string;
  readonly brokenLink?: Unreadable;
}

type Match = Omit<Candidate, 'place'>;

/** The files in a place, with those that were meant for the host but that it will miss. */
export function discover(disk: Disk, place: Place): Candidate[] {
  return matchesIn(disk, place).map((match) => ({ ...match, place }));
}

function matchesIn(disk: Disk, place: Place): Match[] {
  const { holds, path } = place;
  if (holds === 'settings' || holds === 'hooks') return [{ path, name: basename(path) }];
  const isListed = disk.list(dirname(path)).includes(basename(path));
  if (isListed && !disk.stat(path)) return brokenLinkAt(path);
  if (holds === 'skills') return skillsIn(disk, place);
  const files = disk.isFolder(path)
    ? markdownBelow(disk, place, path, [], new Set())
    : [{ path, name: basename(path, '.md') }];
  return holds === 'agents' ? files.flatMap((file) => asAgent(disk, place, file)) : files;
}

function skillsIn(disk: Disk, { path, plugin, scope }: Place): Match[] {
  // A plugin may name one skill's own folder.
  if (plugin && disk.stat(join(path, SKILL_FILE))) return skillIn(disk, path);
  const matches = entriesOf(disk, path, (entry) =>
    disk.isFolder(entry) ? skillsAt(disk, entry) : looseSkill(disk, entry),
  );
  const found = matches.filter(({ misplaced }) => !misplaced);
  const names = new Set(matches.map(({ name }) => name));
  const elsewhere = (scope === 'project' ? subfolders(disk, join(path, OTHER_HOSTS_SKILLS)) : [])
    .flatMap((folder) => skillIn(disk, folder))
    .filter(({ name, misplaced, brokenLink }) => !names.has(name) && !misplaced && !brokenLink)
    .map((match): Match => ({ ...match, misplaced: 'other-hosts' }));
  const missed = [...matches.filter(({ misplaced }) => misplaced), ...elsewhere];
  // A link may bring a misplaced skill to where the host finds it.
  const reached = new Set(missed.length > 0 ? found.map((match) => disk.realPath(match.path)) : []);
  return [...found, ...missed.filter((match) => !reached.has(disk.realPath(match.path)))];
}

function skillsAt(disk: Disk, folder: string): Match[] {
  const skill = skillIn(disk, folder);
  if (skill.length > 0 || SET_ASIDE.test(basename(folder))) return skill;
  return (
    circleAt(disk, folder) ??
    subfolders(disk, folder)
      .flatMap((deeper) => skillIn(disk, deeper))
      .map((match) => ({ ...match, misplaced: 'depth' }))
  );
}

function skillIn(disk: Disk, folder: string): Match[] {
  const name = basename(folder);
  const path = join(folder, SKILL_FILE);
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

function looseSkill(disk: Disk, path: string): Match[] {
  const stem = basename(path, '.md');
  if (!path.endsWith('.md') || (isDocumentName(stem) && stem !== 'SKILL') || !isDescribed(disk, path))
    return [];
  const ownName = /^[\w-]+$/.exec(stringAt(frontmatterAt(disk, path)?.root, 'name') ?? '')?.[0];
  return [{ path, name: stem === 'SKILL' ? (ownName ?? 'skill') : stem, misplaced: 'loose' }];
}

function markdownBelow(
  disk: Disk,
  place: Place,
  folder: string,
  prefix: readonly string[],
  visited: Set<string>,
): Match[] {
  if (prefix.length > MAX_FOLDER_DEPTH || visited.has(disk.realPath(folder))) return [];
  visited.add(disk.realPath(folder));
  // Among commands, a folder with a skill's file is that skill, and its other files are not commands.
  if (place.holds === 'commands' && prefix.length > 0 && disk.stat(join(folder, SKILL_FILE)))
    return [{ path: join(folder, SKILL_FILE), name: prefix.join(':') }];
  return entriesOf(disk, folder, (path) => {
    if (disk.isFolder(path))
      return circleAt(disk, path) ?? markdownBelow(disk, place, path, [...prefix, basename(path)], visited);
    return path.endsWith('.md') ? [{ path, name: [...prefix, basename(path, '.md')].join(':') }] : [];
  });
}

/** Gives an agent the name in its frontmatter, and leaves out what was plainly never meant as an agent. */
function asAgent(disk: Disk, { plugin }: Place, match: Match): Match[] {
  const frontmatter = frontmatterAt(disk, match.path);
  if (!frontmatter) return [match];
  const folders = match.name.split(':').slice(0, -1);
  const name = stringAt(frontmatter.root, 'name');
  if (name) return [{ ...match, name: [...(plugin ? folders : []), name].join(':') }];
  const hasFrontmatter = frontmatter.block !== undefined || frontmatter.problem !== undefined;
  const isReference = folders.length > 0 && !plugin && !hasFrontmatter;
  return isReference || isDocumentName(basename(match.path, '.md')) ? [] : [match];
}

function isDocumentName(stem: string): boolean {
  return DOCUMENT_NAME.test(stem) || SET_ASIDE.test(stem) || /^[A-Z_-]{4,}$/.test(stem);
}

function isDescribed(disk: Disk, path: string): boolean {
  return stringAt(frontmatterAt(disk, path)?.root, 'description') !== undefined;
}

function frontmatterAt(disk: Disk, path: string): Frontmatter | undefined {
  const file = disk.readText(path);
  return file && frontmatterOf(file);
}

function entriesOf(disk: Disk, folder: string, matchesAt: (path: string) => Match[]): Match[] {
  return disk
    .list(folder)
    .map((name) => join(folder, name))
    .flatMap((path) => (disk.stat(path) ? matchesAt(path) : brokenLinkAt(path)));
}

function subfolders(disk: Disk, folder: string): string[] {
  return disk
    .list(folder)
    .map((name) => join(folder, name))
    .filter((path) => disk.isFolder(path));
}

/** For a name that its folder lists, but that leads to no file. */
function brokenLinkAt(path: string, name = basename(path, '.md')): Match[] {
  // Emacs locks a file with a dangling link named `.#file`.
  if (name.startsWith('.#')) return [];
  return [{ path, name, brokenLink: { path, problem: 'is a link that leads nowhere, or in a circle' } }];
}

function circleAt(disk: Disk, path: string): Match[] | undefined {
  if (!isInside(disk.realPath(path), disk.realPath(dirname(path)))) return undefined;
  return [
    { path, name: basename(path), brokenLink: { path, problem: 'is a link to a folder that holds it' } },
  ];
}
