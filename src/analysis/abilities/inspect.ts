import { basename, dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Tree } from '../../formats/tree';
import type { Host, ProjectContext } from '../../hosts/host';
import { messageOf } from '../../platform/errors';
import { grouped } from '../../platform/grouped';
import { isInside, isLink } from '../../platform/paths';
import { ABILITY_TITLES, unreadableFile, type Ability } from './ability';
import { ANY_PROJECT, shownPath } from './actions';
import { filesIn, MAX_FILES } from './files';
import { Follower, type Setting } from './follower';
import type { Reading } from './hooks';
import { shownAbilities } from './instructions';
import { definitionAbilities, settingsAbilities } from './keys';
import { scriptsNamedIn } from './named-scripts';
import { isSkillFile, PartFinder, type Part } from './parts';
import { hiddenTextIn, pipedDownloadsIn } from './text';

export interface Inspected {
  /** By kind, then by file and line. */
  readonly abilities: readonly Ability[];
  /** How many settings files, skills, agents and instructions it has read. */
  readonly files: number;
  /** The skills and plugins that those belong to. */
  readonly roots: readonly string[];
}

const KINDS = Object.keys(ABILITY_TITLES);

/** Installers link these folders, or what is in them, into each host's. */
const LINKED = /[\\/](skills|agents|commands|hooks)([\\/][^\\/]+)?$/;

/** What the skills, agents, hooks and servers in a folder or file may do. None of it is run. */
export async function inspect(context: ProjectContext, target: string): Promise<Inspected> {
  const { disk } = context;
  const finder = new PartFinder(context, target);
  const paths = filesIn(disk, target, (path) => LINKED.test(path));
  const found = paths.flatMap((path) => finder.partAt(path) ?? []);
  const parts = [...grouped(found, ({ path }) => [disk.realPath(path)]).values()].flatMap(
    ([first]) => first ?? [],
  );
  const follower = new Follower(disk);
  const own: Ability[][] = [];
  for (const part of parts) {
    // A large plugin takes seconds, in which an editor must go on.
    await setImmediate();
    try {
      own.push(abilitiesOf(part, context, follower));
    } catch (error) {
      // One odd file must not keep the others from being listed.
      own.push([unreadableFile(part.path, `could not be followed (${messageOf(error)})`)]);
    }
  }
  const cutShort =
    paths.length === MAX_FILES
      ? [{ ...unreadableFile(target, ''), detail: `Tackle has looked at only its first ${MAX_FILES} files.` }]
      : [];
  const roots = parts.flatMap(({ path, root, isInPlugin }) => [
    ...(isSkillFile(basename(path)) ? [dirname(path)] : []),
    ...(root && isInPlugin ? [root] : []),
  ]);
  return {
    abilities: inOrder([...own.flat(), ...follower.abilities, ...cutShort]),
    files: parts.filter(({ kind }) => kind !== 'script').length,
    roots: [...new Set(roots)],
  };
}

/** Each fact once for its file, on the first line that shows it. */
function inOrder(abilities: readonly Ability[]): Ability[] {
  const sorted = abilities.toSorted(
    (a, b) =>
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      Number(a.file > b.file) - Number(a.file < b.file) ||
      a.line - b.line,
  );
  const seen = new Set<string>();
  return sorted.filter(({ file, detail }) => !seen.has(file + detail) && seen.add(file + detail));
}

function settingOf(
  { environment }: ProjectContext,
  { root, project = ANY_PROJECT, path }: Part,
  host: Host | undefined,
): Setting {
  const plugin = root === undefined ? undefined : { name: basename(root), root };
  const variables = {
    HOME: environment.home,
    ...host?.hookVariables(project, plugin, path),
  };
  return {
    shell: { folder: project, variables, repository: () => project },
    folders: { project, root, home: environment.home },
  };
}

function abilitiesOf(part: Part, context: ProjectContext, follower: Follower): Ability[] {
  const { disk } = context;
  const { kind, path, root, hosts } = part;
  const setting = settingOf(context, part, hosts[0]);
  const isExtra = kind === 'text' || kind === 'script';
  if (root && isExtra && isLink(path) && !isInside(disk.realPath(root), disk.realPath(path)))
    return [unreadableFile(path, `is a link to ${shownPath(disk.realPath(path), setting.folders)}`)];
  if (kind === 'script') {
    follower.followFile(path, setting);
    return [];
  }
  const source = disk.read(path);
  if (!source || !('text' in source))
    return [unreadableFile(path, source?.problem ?? 'is a link that leads nowhere')];
  const hidden = hiddenTextIn(source, { isBrief: kind === 'text' });
  const readingsOf = (tree: Tree | undefined): Reading[] =>
    hosts.map((host) => ({ ...settingOf(context, part, host), host, source, root: tree, follower }));
  if (kind === 'settings') return [...hidden, ...settingsAbilities(source, readingsOf)];
  if (kind === 'definition')
    for (const script of scriptsNamedIn(source, setting.folders)) follower.followFile(script, setting);
  return [
    ...hidden,
    ...pipedDownloadsIn(source),
    ...(kind === 'definition'
      ? [...definitionAbilities(part, source, readingsOf), ...shownAbilities(source, disk, setting)]
      : []),
  ];
}
