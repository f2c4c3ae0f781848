import { join } from 'node:path';
import { MEGABYTE } from '../../platform/disk';
import { jsonValue } from '../../formats/json';
import { repositoryAround } from '../../platform/git/folder';
import { ancestors, isInside } from '../../platform/paths';
import { asFields, asList, asText } from '../../platform/unknown';
import type { ItemRef, ConfigSource, Scope, HostSetup, ProjectContext } from '../host';
import type { LoadedSettings, OffSwitch, Setting } from '../switches';
import { definitionFolders, readFields, SETTINGS_FORMAT } from './config-file';
import { configFolder } from './config-folder';
import { effectiveSettings } from './hook-facts/effective-settings';
import { pluginPlaces, pluginsAmongSkills } from './plugins';

/** The host's own state file keeps a history, and grows far past any settings file. */
const MAX_STATE_BYTES = 100 * MEGABYTE;

const SKILL_OVERRIDES = 'skillOverrides';

export function survey(context: ProjectContext): HostSetup {
  const { project, environment, disk } = context;
  const movedConfig = environment.variables.CLAUDE_CONFIG_DIR || undefined;
  const config = configFolder(environment);
  const own = join(project, '.claude');
  // From the strongest to the weakest.
  const places: ConfigSource[] = [
    { kind: 'settings', path: join(own, 'settings.local.json'), scope: 'local', format: SETTINGS_FORMAT },
    ...(own === config ? [] : placesIn(own, 'project')),
    ...foldersAbove(context)
      .filter((folder) => folder !== config)
      .flatMap((folder) => definitionFolders(folder, 'project')),
    ...placesIn(config, 'user'),
  ];
  const settings = places
    .filter(({ kind }) => kind === 'settings')
    .map((place) => ({ ...place, values: effectiveSettings(readFields(disk, place.path)) }));
  const state = join(movedConfig ?? environment.home, '.claude.json');
  const folders = disk.summary(state, MAX_STATE_BYTES, trustedFolders);
  const trusted = [...ancestors(project), ...ancestors(disk.realPath(project))].some((folder) =>
    folders.has(folder.replaceAll('\\', '/')),
  );
  const amongSkills = places
    .filter(({ kind }) => kind === 'skills')
    .flatMap(({ path }) => pluginsAmongSkills(disk, path));
  const pluginOf = ({ source }: ItemRef): (typeof amongSkills)[number] | undefined =>
    source && amongSkills.find(({ root }) => isInside(root, source.path));
  return {
    places: [
      ...places,
      ...amongSkills.flatMap((plugin) => plugin.places),
      ...pluginPlaces(context, config, enabledPlugins(settings)),
    ],
    trusted,
    untilTrusted: 'hooks wait in interactive sessions',
    awaitsTrust: (item) =>
      !trusted && item.scope === 'plugin' && own !== config && isInside(own, pluginOf(item)?.root ?? config),
    switchesFor: (item) => [...pluginSwitch(settings, pluginOf(item)?.id), ...switchesFor(settings, item)],
    restraintsOn: (item) => restraintsOn(settings, item),
  };
}

/** The host also takes skills, commands and agents from each folder up to the repository's root. */
function foldersAbove({ project, outerProject = project, disk }: ProjectContext): string[] {
  const folders = ancestors(project);
  const top = repositoryAround(project, disk) ?? outerProject;
  return folders.slice(1, folders.indexOf(top) + 1).map((folder) => join(folder, '.claude'));
}

function placesIn(folder: string, scope: Scope): ConfigSource[] {
  return [
    { kind: 'settings', path: join(folder, 'settings.json'), scope, format: SETTINGS_FORMAT },
    ...definitionFolders(folder, scope),
  ];
}

function enabledPlugins(settings: readonly LoadedSettings[]): string[] {
  const choices = new Map(
    settings.toReversed().flatMap(({ values }) => Object.entries(asFields(values.enabledPlugins))),
  );
  return [...choices].filter(([, enabled]) => enabled).map(([id]) => id);
}

function trustedFolders(state: string): Set<string> {
  const projects = Object.entries(asFields(asFields(jsonValue(state)).projects));
  return new Set(
    projects.filter(([, project]) => asFields(project).hasTrustDialogAccepted).map(([folder]) => folder),
  );
}

function pluginSwitch(files: readonly LoadedSettings[], id: string | undefined): OffSwitch[] {
  return id ? [{ files, path: ['enabledPlugins', id], value: false, isBroad: true }] : [];
}

function switchesFor(files: readonly LoadedSettings[], { kind, name, scope }: ItemRef): OffSwitch[] {
  // A switch is one person's choice, so it never goes into the file that the project shares.
  const into = files.find((file) => file.scope === (scope === 'user' ? 'user' : 'local'));
  switch (kind) {
    case 'hook':
      return [{ files, path: ['disableAllHooks'], value: true, isBroad: true }];
    case 'skill':
      return scope === 'plugin' ? [] : [{ files, into, path: [SKILL_OVERRIDES, name], value: 'off' }];
    case 'agent':
      return [{ files, into, path: ['permissions', 'deny'], value: `Agent(${name})`, isItem: denies(name) }];
  }
}

function restraintsOn(settings: readonly LoadedSettings[], { kind, name }: ItemRef): Setting[] {
  const [override] = settings.flatMap(({ values }) => asText(asFields(values[SKILL_OVERRIDES])[name]) ?? []);
  const rules = ['deny', 'ask'].flatMap((list) =>
    settings
      .flatMap(({ values }) => asList(asFields(values.permissions)[list]))
      .flatMap((rule) => narrowed(String(rule), kind === 'agent' ? 'Agent' : 'Skill', name) ?? [])
      .map((value) => ({ path: ['permissions', list], value, isItem: (item: unknown) => item === value })),
  );
  const isOverridden = kind === 'skill' && override !== undefined && override !== 'on';
  return [...(isOverridden ? [{ path: [SKILL_OVERRIDES, name], value: override }] : []), ...rules];
}

/** A permission rule for this one name, if `rule` covers it: by itself, by a prefix or as one of all. */
function narrowed(rule: string, tool: string, name: string): string | undefined {
  const [, ruled, target = '*'] = /^(\w+)(?:\(\/?(.*)\))?$/.exec(rule.replace(/^Task\b/, 'Agent')) ?? [];
  const covers = target.endsWith('*') ? name.startsWith(target.replace(/[ :]?\*$/, '')) : target === name;
  return ruled === tool && covers ? `${tool}(${name})` : undefined;
}

function denies(agent: string): (rule: unknown) => boolean {
  return (rule) => rule === `Agent(${agent})` || rule === `Task(${agent})`;
}
