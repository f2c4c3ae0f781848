import { basename, join, relative, resolve, sep } from 'node:path';
import compare from 'semver/functions/compare.js';
import valid from 'semver/functions/valid.js';
import type { Disk } from '../../platform/disk';
import type { Variables } from '../../platform/environment';
import { isInside } from '../../platform/paths';
import { asFields, asText, isFields, type Fields } from '../../platform/unknown';
import type { ConfigSource, Layout, Packaging, Plugin } from '../host';
import { isPlainUtf8, readSettings, type SettingsFormat, type ValueFault } from '../settings-format';
import { valueIn, type LoadedSettings } from '../switches';
import { HOOKS_FORMAT } from './hook-facts';

export const SKILLS: Layout = { depth: 6, includesRoot: true, skips: /^\./, skipsLinks: true };

const MARK = '.codex-plugin';
const OWN_MANIFEST = `${MARK}/plugin.json`;
/** It also installs what was made for Claude Code. */
const OTHER_MANIFEST = '.claude-plugin/plugin.json';
const DEFAULTS = { skills: 'skills', hooks: 'hooks/hooks.json' };
const MANIFEST_FORMAT: SettingsFormat = {
  syntax: 'json',
  encoding: 'strict-utf-8',
  rejectsBom: true,
  rejectsEmpty: true,
  isManifest: true,
  holds: 'parts',
  checks: { 'plugin-manifest': pathFaults },
};

export const packaging: Packaging = {
  mark: MARK,
  declaredPlugin,
};

export interface InstalledPlugin {
  /** `name@marketplace`, as the settings know it. */
  readonly id: string;
  readonly places: readonly ConfigSource[];
}

/** The plugins that these settings, from the strongest to the weakest, name and leave on. */
export function installedPlugins(
  disk: Disk,
  home: string,
  configs: readonly LoadedSettings[],
): InstalledPlugin[] {
  const ids = new Set(configs.flatMap(({ values }) => Object.keys(asFields(values.plugins))));
  return [...ids].flatMap((id) => {
    const choices = configs.map((config) => valueIn(config, ['plugins', id, 'enabled']));
    const [, name, marketplace] = /^([\w.-]+)@([\w.-]+)$/.exec(id) ?? [];
    if (!name || !marketplace || choices.find((each) => each !== undefined) === false) return [];
    const folder = join(home, 'plugins/cache', marketplace, name);
    const version = versionInUse(disk.subfolders(folder));
    return version ? { id, places: placesOfPlugin(disk, join(folder, version), name) } : [];
  });
}

/** What the settings call the file of a plugin's hook. */
export function approvalName(id: string, { path, plugin, within }: ConfigSource): string {
  const file = within
    ? `plugin.json#hooks[${within[1] ?? 0}]`
    : relative(plugin?.root ?? '', path).replaceAll(sep, '/');
  return `${id}:${file}`;
}

export function pluginVariables(plugin: Plugin | undefined, data?: string): Variables {
  if (!plugin) return {};
  const { root } = plugin;
  return {
    PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_ROOT: root,
    ...(data && { PLUGIN_DATA: data, CLAUDE_PLUGIN_DATA: data }),
  };
}

/** In a plugin for both hosts, hooks that its own manifest does not name were written for the other. */
function declaredPlugin(disk: Disk, root: string): ConfigSource[] {
  const path = join(root, OWN_MANIFEST);
  if (!disk.isFile(path)) return [];
  const hasOwnHooks = 'hooks' in readSettings(disk, path, 'json') || !disk.isFile(join(root, OTHER_MANIFEST));
  return placesOfPlugin(disk, root, basename(root)).filter(
    ({ format }) => hasOwnHooks || format !== HOOKS_FORMAT,
  );
}

function versionInUse(versions: readonly string[]): string | undefined {
  if (versions.includes('local')) return 'local';
  return versions.toSorted((a, b) => (valid(a) && valid(b) ? compare(a, b) : Number(a > b) - 0.5)).at(-1);
}

/** What a manifest names takes the place of the default. */
function placesOfPlugin(disk: Disk, root: string, fallbackName: string): ConfigSource[] {
  const path = [OWN_MANIFEST, OTHER_MANIFEST]
    .map((name) => join(root, name))
    .find((each) => disk.isFile(each));
  if (!path) return [];
  const manifest = readSettings(disk, path, 'json');
  const plugin = { name: asText(manifest.name) || fallbackName, root, version: asText(manifest.version) };
  const source = { scope: 'plugin', plugin } as const;
  const pathsOf = (key: keyof typeof DEFAULTS): string[] => {
    const named = [manifest[key]]
      .flat()
      .filter(isPath)
      .map((each) => resolve(root, each));
    const inside = named.filter((each) => isInside(root, each));
    return inside.length > 0 ? inside : [join(root, DEFAULTS[key])];
  };
  const inline = [manifest.hooks]
    .flat()
    .flatMap((item, index) =>
      isFields(item) && isFields(item.hooks)
        ? [Array.isArray(manifest.hooks) ? ['hooks', index] : ['hooks']]
        : [],
    );
  const hooks =
    inline.length > 0
      ? inline.map((within) => ({ path, within }))
      : pathsOf('hooks').map((path) => ({ path }));
  const isDoubtful =
    !isPlainUtf8(disk, path) || Object.keys(manifest).length === 0 || pathFaults(manifest).length > 0;
  return [
    ...(isDoubtful ? [{ ...source, kind: 'hooks', path, format: MANIFEST_FORMAT } as const] : []),
    ...hooks.map((each) => ({ ...source, ...each, kind: 'hooks', format: HOOKS_FORMAT }) as const),
    ...pathsOf('skills').map((path) => ({ ...source, kind: 'skills', path, layout: SKILLS }) as const),
  ];
}

function isPath(value: unknown): value is string {
  return typeof value === 'string' && value.startsWith('./');
}

function pathFaults(manifest: Fields): ValueFault[] {
  return Object.keys(DEFAULTS).flatMap((key) =>
    [manifest[key]].flat().flatMap((value, index): ValueFault | [] =>
      typeof value !== 'string' || value.startsWith('./')
        ? []
        : {
            path: Array.isArray(manifest[key]) ? [key, index] : [key],
            severity: 'warning',
            message: `"${value}" does not start with ./, so Codex CLI does not look for ${key} there.`,
            meant: /^\w/.test(value) ? `./${value}` : undefined,
          },
    ),
  );
}
