import { join, resolve } from 'node:path';
import type { Disk } from '../../base/disk';
import { jsonValue } from '../../base/json';
import { isInside } from '../../base/paths';
import { asFields, asList, asText, isFields, type Fields } from '../../base/unknown';
import type { Place, Plugin, Surroundings } from '../host';
import { readFields } from './config-file';
import { manifest as manifestShape } from './hook-facts/manifest';
import { accepts } from '../shapes';

export const PLUGIN_FOLDER = '.claude-plugin';
export const MANIFEST = `${PLUGIN_FOLDER}/plugin.json`;
export const PLUGIN_HOOKS = 'hooks/hooks.json';

/** What the enabled plugins bring. Each id is `name@marketplace`. */
export function pluginPlaces(surroundings: Surroundings, config: string, ids: readonly string[]): Place[] {
  const store = join(config, 'plugins');
  return ids.flatMap((id) => {
    const [name = id, marketplace = ''] = id.split('@');
    const root =
      rootInLocalMarketplace(surroundings.disk, store, marketplace, name) ??
      installedRoot(surroundings, store, id);
    return root ? placesOfPlugin(surroundings.disk, root, name) : [];
  });
}

/** A marketplace's `entry` for a plugin may stand in for its manifest. */
export function placesOfPlugin(disk: Disk, root: string, fallbackName: string, entry?: Fields): Place[] {
  const manifest = { ...entry, ...readFields(disk, join(root, MANIFEST)) };
  const plugin: Plugin = {
    name: asText(manifest.name) ?? fallbackName,
    root,
    version: asText(manifest.version),
  };
  const declared = (key: string): string[] => [manifest[key]].flat().flatMap((path) => asText(path) ?? []);
  const declaredOrDefault = (key: string): string[] => (declared(key).length > 0 ? declared(key) : [key]);
  const written = disk.readText(join(root, MANIFEST));
  const isCorrupt = written !== undefined && !accepts(manifestShape, jsonValue(written.text));
  // A manifest adds to the default hooks and skills, and replaces the default commands and agents.
  const paths = {
    hooks: [PLUGIN_HOOKS, ...declared('hooks'), ...(isFields(manifest.hooks) || isCorrupt ? [MANIFEST] : [])],
    skills: ['skills', ...declared('skills')],
    commands: declaredOrDefault('commands'),
    agents: declaredOrDefault('agents'),
  };
  return (['hooks', 'skills', 'commands', 'agents'] as const).flatMap((holds) =>
    paths[holds]
      .map((path) => resolve(root, path))
      .filter((path) => isInside(root, path))
      .map((path) => ({ holds, path, scope: 'plugin' as const, plugin })),
  );
}

/** The host runs a plugin of a marketplace on this machine from where it lies, not from its cache. */
function rootInLocalMarketplace(
  disk: Disk,
  store: string,
  marketplace: string,
  name: string,
): string | undefined {
  const known = asFields(readFields(disk, join(store, 'known_marketplaces.json'))[marketplace]);
  const folder = asText(known.installLocation);
  if (!folder || asFields(known.source).source !== 'directory') return undefined;
  const source = asText(marketplaceEntries(disk, folder).find((entry) => entry.name === name)?.source);
  return source && resolve(folder, source);
}

export function marketplaceEntries(disk: Disk, folder: string): Fields[] {
  return asList(readFields(disk, join(folder, PLUGIN_FOLDER, 'marketplace.json')).plugins).map(asFields);
}

function installedRoot({ disk, project }: Surroundings, store: string, id: string): string | undefined {
  const installs = asList(asFields(readFields(disk, join(store, 'installed_plugins.json')).plugins)[id]).map(
    asFields,
  );
  const install =
    installs.find(({ projectPath }) => projectPath === disk.realPath(project)) ??
    installs.find(({ projectPath }) => projectPath === undefined) ??
    installs[0];
  return asText(install?.installPath);
}
