import { join } from 'node:path';
import { jsonValue } from '../../formats/json';
import { perContent, type Disk } from '../../platform/disk';
import { asFields, type Fields } from '../../platform/unknown';
import type { ConfigSource, Layout, Scope } from '../host';

export const PLUGIN_FOLDER = '.claude-plugin';
export const MANIFEST = `${PLUGIN_FOLDER}/plugin.json`;

export const LAYOUTS = {
  skills: { depth: 1 },
  commands: { depth: 10 },
  agents: { depth: 10 },
} satisfies Record<string, Layout>;

const fieldsOf = perContent(({ text }) => asFields(jsonValue(text)));

/** What the host takes from a JSON file: nothing at all, if it does not parse. */
export function readFields(disk: Disk, path: string): Fields {
  const file = disk.readText(path);
  return file ? fieldsOf(file) : {};
}

/** The folders of skills, commands and agents in `root`. */
export function definitionFolders(root: string, scope: Scope): ConfigSource[] {
  return (['skills', 'commands', 'agents'] as const).map((kind) => ({
    kind,
    path: join(root, kind),
    scope,
    layout: LAYOUTS[kind],
  }));
}
