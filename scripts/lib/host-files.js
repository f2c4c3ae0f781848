// The files that follow from the registry of hosts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { foldersOf } from '../../src/hosts/profile.ts';
import { HOST_TITLES } from '../../src/hosts/registry.ts';
import { ROOT } from './run.js';

/** A table each, so that a hook's bundle holds no more of a host than it needs. */
const TABLES = {
  adapters: { file: '/adapter', suffix: 'Adapter', type: 'Adapter', typeFile: 'envelope' },
  profiles: { file: '/profile', suffix: 'Profile', type: 'HostProfile', typeFile: 'profile' },
  hosts: { file: '', suffix: '', type: 'Host', typeFile: 'host' },
};

/** Yields each path with its text. The tables come first, since the manifest is made from them. */
export async function* hostFiles() {
  for (const [name, table] of Object.entries(TABLES)) {
    const path = join(ROOT, `src/hosts/generated/${name}.ts`);
    yield [path, await format(sourceOf(name, table), { ...(await resolveConfig(path)), filepath: path })];
  }
  const path = join(ROOT, 'package.json');
  yield [path, await withActivationEvents(readFileSync(path, 'utf8'))];
}

function sourceOf(name, { file, suffix, type, typeFile }) {
  const ids = Object.keys(HOST_TITLES);
  const entries = ids.map((id) => (suffix ? `${id}: ${id}${suffix}` : id));
  return [
    '// Made from ../registry.ts by `npm run hosts`.',
    ...ids.map((id) => `import { ${id}${suffix} } from '../${id}${file}';`),
    `import type { ${type} } from '../${typeFile}';`,
    "import type { HostId } from '../registry';",
    '',
    `export const ${name.toUpperCase()}: Readonly<Record<HostId, ${type}>> = { ${entries.join(', ')} };`,
  ].join('\n');
}

async function withActivationEvents(text) {
  const { HOSTS } = await import('../../src/hosts/index.ts');
  const folders = Object.values(HOSTS).flatMap((host) => [...foldersOf(host), host.packaging?.mark ?? []]);
  const manifest = JSON.parse(text);
  manifest.activationEvents = [
    ...[...new Set(folders.flat()), '.tackle', '**/SKILL.md'].map((path) => `workspaceContains:${path}`),
    ...manifest.activationEvents.filter((event) => !event.startsWith('workspaceContains:')),
  ];
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
