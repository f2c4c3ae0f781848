import { basename, join } from 'node:path';
import type { Disk } from '../../platform/disk';
import { ancestors } from '../../platform/paths';
import { asText } from '../../platform/unknown';
import type { Packaging, ConfigSource } from '../host';
import { definitionFolders, LAYOUTS, PLUGIN_FOLDER } from './config-file';
import { marketplaceIn } from './marketplace';
import { hasManifest, marketplaceEntries, placesOfPlugin, PLUGIN_HOOKS } from './plugins';

const OTHER_HOSTS =
  'amazonq|antigravity|augment|cline|codebuddy|codex|copilot|cursor|gemini|kilocode|kiro|opencode|qwen|roo|trae|windsurf|zed';
/** Such as `.cursor`, `gemini-cli-skills` and `github-copilot`. */
const OTHER_HOSTS_FOLDER = new RegExp(
  `^\\.(agents?|github|factory|continue)$|(^|[._-])(${OTHER_HOSTS})($|[._-])`,
  'i',
);
const OTHER_HOSTS_MANIFEST = new RegExp(`^\\.?(${OTHER_HOSTS})-(plugin|extension\\.json)$`);

export const packaging: Packaging = {
  mark: PLUGIN_FOLDER,
  marketplaceIn,
  declaredPlugin,
  collections: { skillsLayout: LAYOUTS.skills, hasManifest, undeclared, isForeign },
};

function declaredPlugin(disk: Disk, root: string): ConfigSource[] {
  const entries = ancestors(root).flatMap((folder) => marketplaceEntries(disk, folder, root));
  // Several entries may each take a part of one folder.
  const declared = (key: string): unknown[] => entries.flatMap((entry) => entry[key] ?? []);
  const entry = Object.fromEntries(['skills', 'commands', 'agents'].map((key) => [key, declared(key)]));
  const isPlugin = entries.length > 0 || hasManifest(disk, root);
  return isPlugin ? placesOfPlugin(disk, root, asText(entries[0]?.name) ?? basename(root), entry) : [];
}

function undeclared(disk: Disk, root: string): ConfigSource[] {
  // A plugin needs no manifest, and nothing else has this file.
  if (disk.isFile(join(root, PLUGIN_HOOKS))) return placesOfPlugin(disk, root, basename(root));
  return definitionFolders(root, 'project')
    .map((place): ConfigSource => ({ ...place, inCollection: true }))
    .filter(({ path }) => disk.isFolder(path));
}

function isForeign(name: string, names: readonly string[]): boolean {
  if (names.includes(PLUGIN_FOLDER) || /claude/i.test(name)) return false;
  return OTHER_HOSTS_FOLDER.test(name) || names.some((each) => OTHER_HOSTS_MANIFEST.test(each));
}
