import { join } from 'node:path';
import type { Disk } from '../../platform/disk';
import { asFields, asList, asText, type Fields } from '../../platform/unknown';
import type { ConfigSource, Layout, Scope } from '../host';
import type { SettingsFormat } from '../settings-format';
import { flag, object } from '../shapes';

const MAX_DEPTH = 10;
const JSON_FILE = { syntax: 'json', encoding: 'utf-8', rejectsBom: true } as const;

export const HOOKS_FILE: SettingsFormat = {
  ...JSON_FILE,
  shape: object({
    version: {
      types: ['number'],
      demand: { words: '1', isMet: (value) => value === 1 },
      description: 'The version of the format.',
    },
    disableAllHooks: flag('Switches off the hooks of this file.'),
  }),
};
export const SETTINGS: SettingsFormat = { ...JSON_FILE, malformedCosts: 'file' };
export const USER_SETTINGS: SettingsFormat = { syntax: 'jsonc', encoding: 'utf-8', malformedCosts: 'file' };

export const SKILLS: Layout = { depth: MAX_DEPTH, skips: /^\./ };
export const AGENTS: Layout = { depth: MAX_DEPTH, suffix: '.agent' };

/** The host tries each JSON file. One that never speaks of hooks is a script's data, and is left alone. */
export function hooksFilesIn(disk: Disk, folder: string, depth = MAX_DEPTH): string[] {
  return disk
    .list(folder)
    .filter((name) => !name.startsWith('.') && name !== 'node_modules')
    .map((name) => join(folder, name))
    .flatMap((path) => {
      if (disk.isFolder(path)) return depth > 0 ? hooksFilesIn(disk, path, depth - 1) : [];
      const text = path.endsWith('.json') ? disk.readText(path)?.text : undefined;
      return /"(hooks?|\w+ToolUse|sessionStart)"\s*:/i.test(text ?? '') ? [path] : [];
    });
}

/** The places in `.github` or in the user's folder. New hooks go into the first. */
export function placesIn(disk: Disk, base: string, scope: Scope): ConfigSource[] {
  const folder = join(base, 'hooks');
  const files = new Set([join(folder, 'hooks.json'), ...hooksFilesIn(disk, folder)]);
  return [
    ...Array.from(files, (path): ConfigSource => ({ kind: 'settings', path, scope, format: HOOKS_FILE })),
    ...definitionsIn(base, scope),
  ];
}

export function definitionsIn(base: string, scope: Scope): ConfigSource[] {
  return [
    { kind: 'skills', path: join(base, 'skills'), scope, layout: SKILLS },
    { kind: 'agents', path: join(base, 'agents'), scope, layout: AGENTS },
  ];
}

/** What the plugins bring that `copilot plugin install` has listed in the host's state. */
export function pluginPlaces(disk: Disk, { installedPlugins }: Fields): ConfigSource[] {
  return asList(installedPlugins)
    .map(asFields)
    .flatMap((entry) => {
      const [name, root] = [asText(entry.name), asText(entry.cache_path)];
      if (!name || !root || entry.enabled === false) return [];
      const plugin = { name, root, version: asText(entry.version) };
      const path = ['hooks.json', 'hooks/hooks.json']
        .map((file) => join(root, file))
        .find((file) => disk.isFile(file));
      const hooks: ConfigSource[] = path
        ? [{ kind: 'hooks', path, scope: 'plugin', format: HOOKS_FILE, startsIn: root }]
        : [];
      return [...hooks, ...definitionsIn(root, 'plugin')].map((place) => ({ ...place, plugin }));
    });
}
