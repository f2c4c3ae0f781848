import { join } from 'node:path';
import { MEGABYTE } from '../../platform/disk';
import { jsonValue } from '../../formats/json';
import { ancestors, isInside } from '../../platform/paths';
import { asFields, asList, asText, type Fields } from '../../platform/unknown';
import type {
  ItemRef,
  OffSwitch,
  ConfigSource,
  PermissionRule,
  Scope,
  HostSetup,
  ProjectContext,
} from '../host';
import { readFields } from './config-file';
import { configFolder } from './config-folder';
import { effectiveSettings } from './hook-facts/effective-settings';
import { pluginPlaces, pluginsAmongSkills } from './plugins';
import { wiring } from './wiring';

/** The host's own state file keeps a history, and grows far past any settings file. */
const MAX_STATE_BYTES = 100 * MEGABYTE;

interface Settings {
  readonly path: string;
  readonly values: Fields;
}

export function survey(context: ProjectContext): HostSetup {
  const { project, environment, disk } = context;
  const movedConfig = environment.variables.CLAUDE_CONFIG_DIR || undefined;
  const config = configFolder(environment);
  const own = join(project, '.claude');
  // From the strongest to the weakest.
  const places: ConfigSource[] = [
    { kind: 'settings', path: join(own, 'settings.local.json'), scope: 'local' },
    ...(own === config ? [] : placesIn(own, 'project')),
    ...placesIn(config, 'user'),
  ];
  const files = places.filter(({ kind }) => kind === 'settings');
  const settings = files.map(({ path }) => ({ path, values: effectiveSettings(readFields(disk, path)) }));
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
    switchedOffBy: (item) =>
      (pluginSwitchedOffBy(settings, pluginOf(item)?.id) ?? switchedOffBy(settings, item))?.path,
    switchFor: (item) => switchFor(files, item),
    restraintsOn: (item) => restraintsOn(settings, item),
  };
}

function placesIn(folder: string, scope: Scope): ConfigSource[] {
  return [
    { kind: 'settings', path: join(folder, 'settings.json'), scope },
    ...(['skills', 'commands', 'agents'] as const).map((kind) => ({
      kind,
      path: join(folder, kind),
      scope,
    })),
  ];
}

function enabledPlugins(settings: readonly Settings[]): string[] {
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

/** The strongest file that has an opinion decides. */
function deciding(
  settings: readonly Settings[],
  read: (values: Fields) => unknown,
  off: unknown,
): Settings | undefined {
  const file = settings.find(({ values }) => read(values) !== undefined);
  return file && read(file.values) === off ? file : undefined;
}

function pluginSwitchedOffBy(settings: readonly Settings[], id: string | undefined): Settings | undefined {
  return id ? deciding(settings, (values) => asFields(values.enabledPlugins)[id], false) : undefined;
}

function switchedOffBy(settings: readonly Settings[], { kind, name, scope }: ItemRef): Settings | undefined {
  const { table, off } = wiring.skillSwitch;
  switch (kind) {
    case 'hook':
      return deciding(settings, (values) => values.disableAllHooks, true);
    case 'skill':
      return scope === 'plugin'
        ? undefined
        : deciding(settings, (values) => asFields(values[table])[name], off);
    case 'agent':
      return settings.find(({ values }) => asList(asFields(values.permissions).deny).some(denies(name)));
  }
}

function switchFor(files: readonly ConfigSource[], { kind, name, scope }: ItemRef): OffSwitch | undefined {
  // A switch is one person's choice, so it never goes into the file that the project shares.
  const into = files.find((file) => file.scope === (scope === 'user' ? 'user' : 'local'));
  if (kind === 'agent')
    return { files, into, path: ['permissions', 'deny'], value: `Agent(${name})`, isItem: denies(name) };
  const { table, off } = wiring.skillSwitch;
  return kind === 'skill' && scope !== 'plugin'
    ? { files, into, path: [table, name], value: off }
    : undefined;
}

function restraintsOn(settings: readonly Settings[], { kind, name }: ItemRef): PermissionRule[] {
  const { table } = wiring.skillSwitch;
  const [override] = settings.flatMap(({ values }) => asText(asFields(values[table])[name]) ?? []);
  const rules = ['deny', 'ask'].flatMap((list) =>
    settings
      .flatMap(({ values }) => asList(asFields(values.permissions)[list]))
      .flatMap((rule) => narrowed(String(rule), kind === 'agent' ? 'Agent' : 'Skill', name) ?? [])
      .map((value) => ({ path: ['permissions', list], value, isItem: (item: unknown) => item === value })),
  );
  const isOverridden = kind === 'skill' && override !== undefined && override !== 'on';
  return [...(isOverridden ? [{ path: [table, name], value: override }] : []), ...rules];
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
