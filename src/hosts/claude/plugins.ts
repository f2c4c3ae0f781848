import { join, resolve } from 'node:path';
import { jsonValue } from '../../formats/json';
import type { Disk } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { childOf, isInside } from '../../platform/paths';
import { asFields, asList, asText, isFields, type Fields } from '../../platform/unknown';
import type { ConfigSource, Plugin, ProjectContext } from '../host';
import type { SettingsFormat } from '../settings-format';
import { texts } from '../shapes';
import type { LoadedSettings } from '../switches';
import { LAYOUTS, MANIFEST, PLUGIN_FOLDER, readFields } from './config-file';
import mods from './generated/mods.json';
import { hooksFileFaults, isDoubtful, manifestFaults } from './manifest';
import { mcpServersIn } from './mcp-servers';

export const PLUGIN_HOOKS = 'hooks/hooks.json';
export const MARKETPLACE = `${PLUGIN_FOLDER}/marketplace.json`;
export const COMPONENTS = ['hooks', 'skills', 'commands', 'agents'] as const;
const MOD_EVENTS = new Map(
  Object.entries({
    'tool.call': 'PreToolUse',
    'tool.check': 'PreToolUse',
    'prompt.submit': 'UserPromptSubmit',
    'session.start': 'SessionStart',
    'turn.complete': 'Stop',
  }),
);
const FORMAT: SettingsFormat = { syntax: 'json', encoding: 'marked', loadsWithSiblings: true };
const HOOKS_FORMAT: SettingsFormat = {
  ...FORMAT,
  rejectsBom: true,
  checks: { 'plugin-manifest': hooksFileFaults },
  mods: {
    key: 'modules',
    shape: texts(),
    endings: ['.ts', '.tsx', '.jsx', '.js', '.mjs', '.cjs', '.mts', '.cts'],
    library: 'claude-code',
    events: mods.events,
    toolEvent: 'tool.call',
    hookEvent: (name) => MOD_EVENTS.get(name) ?? name.replace(/^classic\./, ''),
  },
};
const MANIFEST_FORMAT: SettingsFormat = {
  ...FORMAT,
  isManifest: true,
  rejectsEmpty: true,
  checks: { 'plugin-manifest': manifestFaults },
};

export interface FoundPlugin {
  /** `name@marketplace`, as the settings know it. */
  readonly id: string;
  readonly root: string;
  readonly isAmongSkills: boolean;
  readonly manifest: LoadedSettings;
  readonly places: readonly ConfigSource[];
}

/** A plugin's entry in its marketplace, and where that stands. */
interface Listing {
  readonly entry: Fields;
  readonly path: string;
  readonly index: number;
  /** The host runs a plugin of a marketplace on this machine from where it lies, not from its cache. */
  readonly localRoot?: string;
}

export function pluginStore({ variables }: Environment, config: string): string {
  return variables.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(config, 'plugins');
}

/** What the enabled plugins bring. Each id is `name@marketplace`. */
export function installedPlugins(
  context: ProjectContext,
  config: string,
  ids: readonly string[],
): FoundPlugin[] {
  const { disk, environment } = context;
  const store = pluginStore(environment, config);
  return ids.flatMap((id) => {
    const [name = id, marketplace = ''] = id.split('@');
    const listing = listingOf(disk, store, marketplace, name);
    const root = listing?.localRoot ?? installedRoot(context, store, id);
    if (!root) return [];
    const places = listing ? placesOfListed(disk, root, name, listing) : placesOfPlugin(disk, root, name);
    return { id, root, isAmongSkills: false, manifest: manifestIn(disk, root), places };
  });
}

function manifestIn(disk: Disk, root: string): LoadedSettings {
  const path = join(root, MANIFEST);
  return { kind: 'hooks', path, scope: 'plugin', format: MANIFEST_FORMAT, values: readFields(disk, path) };
}

export function hasManifest(disk: Disk, root: string): boolean {
  return disk.isFolder(childOf(root, PLUGIN_FOLDER)) && disk.isFile(join(root, MANIFEST));
}

/** The plugins that lie in a skills folder. They need no install, and are on until their id is switched off. */
export function pluginsAmongSkills(disk: Disk, folder: string): FoundPlugin[] {
  return disk.list(folder).flatMap((name) => {
    const root = childOf(folder, name);
    if (!hasManifest(disk, root)) return [];
    // A SKILL.md at the root stays a skill of the folder around it.
    const places = placesOfPlugin(disk, root, name).filter(({ path }) => path !== root);
    return {
      id: `${places[0]?.plugin?.name ?? name}@skills-dir`,
      root,
      isAmongSkills: true,
      manifest: manifestIn(disk, root),
      places,
    };
  });
}

/** A marketplace's `entry` for a plugin adds to its manifest, or stands in for it. */
export function placesOfPlugin(
  disk: Disk,
  root: string,
  fallbackName: string,
  entry: Fields = {},
): ConfigSource[] {
  const manifest = readFields(disk, join(root, MANIFEST));
  const plugin: Plugin = {
    name: asText(manifest.name) ?? fallbackName,
    root,
    version: asText(manifest.version) ?? asText(entry.version),
  };
  const declared = (key: string, by = manifest): string[] =>
    [by[key]].flat().flatMap((path) => asText(path) ?? []);
  const declaredOrDefault = (key: string): string[] => (declared(key).length > 0 ? declared(key) : [key]);
  const written = disk.readText(join(root, MANIFEST));
  const needsCheck = written !== undefined && isDoubtful(disk, root, jsonValue(written.text));
  // A plugin that is its marketplace's whole folder takes only the skills that its entry names.
  const picksSkills = entry.source === './' && declared('skills', entry).length > 0;
  const isOneSkill =
    disk.isFile(join(root, 'SKILL.md')) && !disk.isFolder(join(root, 'skills')) && !manifest.skills;
  // A manifest adds to the default hooks and skills, and replaces the default commands and agents.
  const paths = {
    hooks: [
      PLUGIN_HOOKS,
      ...declared('hooks'),
      ...(isFields(manifest.hooks) || needsCheck ? [MANIFEST] : []),
    ],
    skills: [
      ...(picksSkills ? [] : [isOneSkill ? '.' : 'skills']),
      ...declared('skills'),
      ...declared('skills', entry),
    ],
    commands: [...declaredOrDefault('commands'), ...declared('commands', entry)],
    agents: [...declaredOrDefault('agents'), ...declared('agents', entry)],
  };
  const source = { scope: 'plugin', plugin } as const;
  const tables = asList(manifest.hooks).flatMap((item, index): ConfigSource[] =>
    isFields(item)
      ? [
          {
            ...source,
            kind: 'hooks',
            path: join(root, MANIFEST),
            format: FORMAT,
            within: ['hooks', index],
            isTable: true,
          },
        ]
      : [],
  );
  const components = COMPONENTS.flatMap((kind) =>
    paths[kind]
      .map((path) => resolve(root, path))
      .filter((path) => isInside(root, path))
      .map((path): ConfigSource => {
        if (kind !== 'hooks') return { ...source, path, kind, layout: LAYOUTS[kind] };
        return {
          ...source,
          path,
          kind,
          format: path === resolve(root, MANIFEST) ? MANIFEST_FORMAT : HOOKS_FORMAT,
        };
      }),
  );
  return [...components, ...tables, mcpServersIn(root, source)];
}

/** An entry's hooks count only as a table. It replaces the plugin's own: with a manifest, event by event. */
function placesOfListed(
  disk: Disk,
  root: string,
  name: string,
  { entry, path, index }: Listing,
): ConfigSource[] {
  const isDeclared = hasManifest(disk, root);
  const conflicts = isDeclared && entry.strict === false && COMPONENTS.some((key) => key in entry);
  const places = conflicts ? [] : placesOfPlugin(disk, root, name, entry);
  const [first] = places;
  if (!first || !isFields(entry.hooks)) return places;
  const replacedEvents = Object.keys(entry.hooks);
  return [
    {
      kind: 'hooks',
      path,
      scope: 'plugin',
      plugin: first.plugin,
      format: HOOKS_FORMAT,
      within: ['plugins', index],
    },
    ...places.flatMap((place) =>
      place.kind !== 'hooks' || place.format.holds ? place : isDeclared ? { ...place, replacedEvents } : [],
    ),
  ];
}

function listingOf(disk: Disk, store: string, marketplace: string, name: string): Listing | undefined {
  const known = asFields(readFields(disk, join(store, 'known_marketplaces.json'))[marketplace]);
  const location = asText(known.installLocation);
  if (!location) return undefined;
  const path = disk.isFile(location) ? location : join(location, MARKETPLACE);
  const values = readFields(disk, path);
  const entries = asList(values.plugins).map(asFields);
  const index = entries.findIndex((entry) => entry.name === name);
  const entry = entries[index];
  const source =
    entry && asFields(known.source).source === 'directory' ? folderOfEntry(values, entry) : undefined;
  return entry && { entry, path, index, localRoot: source && resolve(location, source) };
}

/** The entries for the plugin in `root`, of the marketplace in `folder`. */
export function marketplaceEntries(disk: Disk, folder: string, root: string): Fields[] {
  const values = readFields(disk, join(folder, MARKETPLACE));
  return asList(values.plugins)
    .map(asFields)
    .filter((entry) => {
      const source = folderOfEntry(values, entry) ?? asText(entry.source);
      return source !== undefined && resolve(folder, source) === root;
    });
}

/** Where an entry's plugin lies, from the marketplace's folder. A bare name needs a `pluginRoot`. */
export function folderOfEntry({ metadata }: Fields, { source }: Fields): string | undefined {
  if (typeof source !== 'string') return undefined;
  if (/^\.(\/|$)/.test(source)) return source;
  const base = asText(asFields(metadata).pluginRoot);
  return base !== undefined && !/[/\\:]/.test(source) ? `${base}/${source}` : undefined;
}

function installedRoot({ disk, project }: ProjectContext, store: string, id: string): string | undefined {
  const installs = asList(asFields(readFields(disk, join(store, 'installed_plugins.json')).plugins)[id]).map(
    asFields,
  );
  const install =
    installs.find(({ projectPath }) => projectPath === disk.realPath(project)) ??
    installs.find(({ projectPath }) => projectPath === undefined) ??
    installs[0];
  return asText(install?.installPath);
}
