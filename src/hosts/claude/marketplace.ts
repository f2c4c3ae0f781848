// What the host asks of a marketplace.json.
import { dirname, join, resolve } from 'node:path';
import type { TreePath } from '../../formats/tree';
import type { Disk } from '../../platform/disk';
import { asFields, asList, asText, isFields, type Fields } from '../../platform/unknown';
import type { Shape } from '../hook-facts';
import type { ConfigSource } from '../host';
import type { CheckContext, SettingsFormat, ValueFault } from '../settings-format';
import { accepts, filledText, flag, object, oneOf, table, text, textLike, texts } from '../shapes';
import { entryFaults, reservedNameFaults, VALID } from './manifest';
import { COMPONENTS, folderOfEntry, hasManifest, MARKETPLACE } from './plugins';

const ID_WORDS = 'made of a-z, A-Z, digits, ".", "_" and "-", and start with a letter or digit';
const ID = textLike(ID_WORDS, /^[a-z\d][\w.-]*$/i);
const OWN_NAMES = ['inline', 'skills-dir', 'builtin'];
const OFFICIAL = 'claude-plugins-official';
const TOP = object(
  {
    $schema: text(),
    name: ID,
    version: text(),
    description: text(),
    owner: object({ name: filledText(), email: text(), url: text() }, ['name']),
    plugins: { types: ['array'] },
    metadata: object({ pluginRoot: text(), version: text(), description: text() }),
    forceRemoveDeletedPlugins: flag(),
    allowCrossMarketplaceDependenciesOn: texts(),
  },
  ['name', 'owner', 'plugins'],
);
const ENTRY = object(
  {
    ...Object.fromEntries(VALID.keys),
    name: ID,
    source: { types: ['string', 'object'] },
    strict: flag(),
    category: text(),
    tags: texts(),
    headers: table(text()),
    headersHelper: text(),
  },
  ['name', 'source'],
);
const COMMIT = { ref: text(), sha: textLike('all 40 digits of a commit, in lower case', /^[\da-f]{40}$/) };
const SOURCES = new Map([
  ['github', object({ ...COMMIT, repo: text() }, ['repo'])],
  ['url', object({ ...COMMIT, url: text() }, ['url'])],
  [
    'git-subdir',
    object({ ...COMMIT, url: text(), path: textLike('a path without ".."', /^(?!.*\.\.)/) }, ['url', 'path']),
  ],
  ['npm', object({ package: text() }, ['package'])],
  ['archive', object({ url: textLike('a URL that starts with https://', /^https:\/\//i) }, ['url'])],
  ['command', object({ command: text() }, ['command'])],
]);
const ANY_SOURCE = object({ source: oneOf([...SOURCES.keys()]) }, ['source']);

const FORMAT: SettingsFormat = {
  syntax: 'json',
  encoding: 'marked',
  rejectsEmpty: true,
  holds: 'plugins',
  checks: { 'plugin-marketplace': marketplaceFaults },
};

export function marketplaceIn(disk: Disk, folder: string): ConfigSource[] {
  const path = join(folder, MARKETPLACE);
  return disk.isFile(path) ? [{ kind: 'hooks', scope: 'plugin', path, format: FORMAT }] : [];
}

function* marketplaceFaults(values: Fields, { disk, place }: CheckContext): Iterable<ValueFault> {
  const message = 'Claude Code cannot add this marketplace';
  yield { path: [], severity: 'error', message, shape: TOP };
  if (OWN_NAMES.includes(asText(values.name) ?? ''))
    yield { path: ['name'], severity: 'error', message: `${message}: it keeps that name for itself.` };
  const names = new Set<unknown>();
  for (const [index, item] of asList(values.plugins).entries()) {
    const entry = asFields(item);
    const faults = [
      ...installFaults(disk, dirname(dirname(place.path)), values, entry),
      ...(values.name === OFFICIAL ? [] : reservedNameFaults(entry)),
    ];
    if (entry.name !== undefined && names.has(entry.name))
      faults.push(rejected(['name'], 'an earlier plugin has this name, so only one can be installed'));
    names.add(entry.name);
    for (const fault of faults) yield { ...fault, path: ['plugins', index, ...fault.path] };
  }
  yield* renameFaults(asFields(values.renames), names);
  yield { ...rejected(['renames']), shape: table({ ...text(), nullable: true }) };
}

function rejected(path: TreePath, why?: string): ValueFault {
  return {
    path,
    severity: 'warning',
    message: `\`claude plugin validate\` rejects this${why ? `: ${why}.` : ''}`,
  };
}

function* installFaults(disk: Disk, root: string, marketplace: Fields, entry: Fields): Iterable<ValueFault> {
  const message = 'Claude Code cannot install this plugin';
  const lacks = (path: TreePath, shape?: Shape): ValueFault => ({ path, severity: 'error', message, shape });
  const because = (path: TreePath, why: string): ValueFault => ({
    ...lacks(path),
    message: `${message}: ${why}.`,
  });
  yield lacks([], ENTRY);
  for (const { path, shape, why } of entryFaults(entry)) yield why ? because(path, why) : lacks(path, shape);
  const { source, hooks } = entry;
  if (accepts(ENTRY, entry) && hooks !== undefined && !isFields(hooks))
    yield {
      ...lacks(['hooks']),
      message: `Claude Code loads no hooks from a path or a list here, and reports an error. Name them in the plugin's own plugin.json.`,
    };
  if (isFields(source)) yield lacks(['source'], SOURCES.get(asText(source.source) ?? '') ?? ANY_SOURCE);
  if (typeof source !== 'string') return;
  const folder = folderOfEntry(marketplace, entry);
  const parts = COMPONENTS.filter((key) => key in entry);
  if (folder === undefined)
    yield {
      ...because(
        ['source'],
        'a folder must start with ./, and a repository is an object with a "source" of its own',
      ),
      meant: disk.isFolder(join(root, source)) && /^\w/.test(source) ? `./${source}` : undefined,
    };
  else if (folder.split('/').includes('..'))
    yield because(['source'], `its path may not hold "..". It starts from the folder above .claude-plugin`);
  else if (!disk.isFolder(resolve(root, folder)))
    yield because(
      ['source'],
      disk.stat(resolve(root, folder)) ? 'this is no folder' : 'this folder does not exist',
    );
  else if (entry.strict === false && parts.length > 0 && hasManifest(disk, resolve(root, folder)))
    yield {
      ...lacks(['strict']),
      message: `Claude Code does not load this plugin: it has a plugin.json, so with "strict": false its entry may not set "${parts.join('" or "')}".`,
    };
}

/** An old name leads to a plugin or to `null`, perhaps by way of other old names. */
function* renameFaults(renames: Fields, names: ReadonlySet<unknown>): Iterable<ValueFault> {
  for (const [old, name] of Object.entries(renames))
    if (typeof name === 'string' && !names.has(name) && (name === old || !(name in renames)))
      yield rejected(['renames', old], 'no plugin here has this name');
}
