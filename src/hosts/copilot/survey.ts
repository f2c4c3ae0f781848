import { join } from 'node:path';
import type { Disk } from '../../platform/disk';
import { repositoryAround } from '../../platform/git/folder';
import { isInsideAny } from '../../platform/paths';
import { asList, asText } from '../../platform/unknown';
import type { ConfigSource, HostSetup, ItemRef, ProjectContext } from '../host';
import { readSettings } from '../settings-format';
import type { LoadedSettings, OffSwitch } from '../switches';
import { configFolder } from './config-folder';
import {
  definitionsIn,
  HOOKS_FILE,
  hooksFilesIn,
  placesIn,
  pluginPlaces,
  SETTINGS,
  SKILLS,
  USER_SETTINGS,
} from './places';
import { wiring } from './wiring';

/** Nearly every project has `.github`, and some keep git's hooks in `.github/hooks`. */
export function isUsedIn(project: string, disk: Disk): boolean {
  const github = join(project, '.github');
  return (
    ['agents', 'skills', 'copilot'].some((name) => disk.list(join(github, name)).length > 0) ||
    hooksFilesIn(disk, join(github, 'hooks')).length > 0
  );
}

export function survey(context: ProjectContext): HostSetup {
  const { project, environment, disk } = context;
  const config = configFolder(environment);
  const state = readSettings(disk, join(config, 'config.json'), 'jsonc');
  const trusted = asList(state.trustedFolders)
    .flatMap((folder) => asText(folder) ?? [])
    .some((folder) => isInsideAny([disk.realPath(folder)], disk.realPath(project), environment));
  const isAtRoot = (repositoryAround(project, disk) ?? project) === project;
  // To have the program is not to use it here: it runs no hook of a folder that it does not trust.
  const borrowable = borrowedPlaces(context, isAtRoot);
  const borrowed = trusted || isUsedIn(project, disk) ? borrowable : [];
  const all = [...ownPlaces(context), ...borrowed, ...pluginPlaces(disk, state)];
  const files = all.flatMap((place) =>
    place.kind === 'settings'
      ? { ...place, values: readSettings(disk, place.path, place.format.syntax) }
      : [],
  );
  const isProjectHook = ({ kind, scope }: ItemRef): boolean =>
    kind === 'hook' && (scope === 'project' || scope === 'local');
  return {
    places: all,
    unjudgedFolders: [
      join(project, '.claude/commands'),
      ...borrowable.filter((place) => !borrowed.includes(place)).map(({ path }) => path),
    ],
    trusted,
    untilTrusted: "its CLI runs none of this project's hooks",
    awaitsTrust: (item) => !trusted && isProjectHook(item),
    awaitsApproval: (item) =>
      !isAtRoot && isProjectHook(item) && item.source?.path.endsWith('.json')
        ? "Copilot reads hooks only at the repository's root. Move this one to the .github/hooks there."
        : undefined,
    switchesFor: (item) => switchesFor(files, item),
  };
}

function ownPlaces({ project, environment, disk }: ProjectContext): ConfigSource[] {
  const [github, config] = [join(project, '.github'), configFolder(environment)];
  const [shared, local] = wiring.settingsFiles.map((name) => join(project, name));
  const wired = Object.entries({ project: shared, local }) as ['project' | 'local', string][];
  return [
    { kind: 'settings', path: join(github, 'copilot/settings.local.json'), scope: 'local', format: SETTINGS },
    ...placesIn(disk, github, 'project').filter(({ path }) => path !== shared && path !== local),
    ...wired.map(([scope, path]): ConfigSource => ({ kind: 'settings', path, scope, format: HOOKS_FILE })),
    { kind: 'settings', path: join(github, 'copilot/settings.json'), scope: 'project', format: SETTINGS },
    ...placesIn(disk, config, 'user'),
    { kind: 'settings', path: join(config, 'settings.json'), scope: 'user', format: USER_SETTINGS },
  ];
}

/** It reads a project's `.claude`, but not the user's. */
function borrowedPlaces({ project, environment }: ProjectContext, isAtRoot: boolean): ConfigSource[] {
  const claude = join(project, '.claude');
  const settings: ConfigSource[] = [
    { kind: 'settings', path: join(claude, 'settings.local.json'), scope: 'local', format: SETTINGS },
    { kind: 'settings', path: join(claude, 'settings.json'), scope: 'project', format: SETTINGS },
  ];
  const places: ConfigSource[] = [
    { kind: 'skills', path: join(project, '.agents/skills'), scope: 'project', layout: SKILLS },
    { kind: 'skills', path: join(environment.home, '.agents/skills'), scope: 'user', layout: SKILLS },
    ...(project === environment.home
      ? []
      : [...definitionsIn(claude, 'project'), ...(isAtRoot ? settings : [])]),
  ];
  return places.map((place) => ({ ...place, isBorrowed: true }));
}

function switchesFor(files: readonly LoadedSettings[], { kind, name, source }: ItemRef): OffSwitch[] {
  const user = files.filter(({ format }) => format === USER_SETTINGS);
  if (kind === 'skill')
    return [
      { files: user, into: user[0], path: ['disabledSkills'], value: name, isItem: (item) => item === name },
    ];
  if (kind === 'agent') return [];
  // In the project's settings it is for all hooks, and in a hooks file for that file's.
  return [
    files.filter(({ format }) => format === SETTINGS),
    files.filter(({ format, path }) => format === HOOKS_FILE && path === source?.path),
  ].map((some) => ({ files: some, path: ['disableAllHooks'], value: true, isBroad: true }));
}
