// What the host asks of a plugin's manifest, and of the top of its hooks file.
import { resolve } from 'node:path';
import type { TreePath } from '../../formats/tree';
import type { Disk } from '../../platform/disk';
import { asFields, asList, asText, isFields, type Fields } from '../../platform/unknown';
import type { Shape } from '../hook-facts';
import { NO_HOME } from '../host';
import type { CheckContext, ValueFault } from '../settings-format';
import { accepts, filledText, flag, object, objectFrom, oneOf, table, text, textLike } from '../shapes';
import shapes from './generated/shapes.json';
import { shapeOfServer } from './mcp-servers';

const DROPS = {
  severity: 'error',
  stops: true,
  message: 'Claude Code drops this whole plugin, with its hooks, skills and agents',
} as const;
const NAME = textLike('a name without spaces', /^[^ ]+$/);
const RESERVED =
  /^(claude|anthropics?|cc-plugin(?=-))(-|$)|official-(claude|anthropic)|(claude|anthropic)-official/i;
const LOADABLE = object({ name: NAME, ...Object.fromEntries(objectFrom(shapes.manifest).keys) }, ['name']);
export const VALID = objectFrom(shapes.validManifest);
const PATH_KEYS = [...VALID.keys].flatMap(([key, { types, demand }]) =>
  demand && types.includes('array') ? key : [],
);

const needs = (...keys: string[]): Shape => object({}, keys);
const OPTION = object(
  {
    type: oneOf(['string', 'number', 'boolean', 'directory', 'file']),
    title: text(),
    description: text(),
    required: flag(),
    sensitive: flag(),
  },
  ['type', 'title', 'description'],
);
const LANGUAGE_SERVER = object(
  {
    command: textLike('a program alone, with its arguments in "args"', /^(\/.*|[^ ]+)$/),
    extensionToLanguage: table(filledText()),
  },
  ['command', 'extensionToLanguage'],
);

/** Of the objects in a list, and of the members of a table. The host's own messages do not tell these. */
const ITEMS = {
  channels: needs('server'),
  dependencies: needs('name'),
  monitors: needs('name', 'command', 'description'),
};
const MEMBERS: Record<string, (member: Fields) => Shape> = {
  commands: (command) => needs('content' in command ? 'content' : 'source'),
  lspServers: () => LANGUAGE_SERVER,
  mcpServers: shapeOfServer,
  userConfig: () => OPTION,
};

/** Whether `manifestFaults` may have something to say. */
export function isDoubtful(disk: Disk, root: string, manifest: unknown): boolean {
  const values = asFields(manifest);
  return (
    ![LOADABLE, VALID].every((shape) => accepts(shape, manifest)) ||
    'dependencies' in values ||
    [...entryFaults(values), ...pathFaults(disk, root, values), ...reservedNameFaults(values)].length > 0
  );
}

export function* manifestFaults(values: Fields, context: CheckContext): Iterable<ValueFault> {
  const { disk, environment, place, places } = context;
  yield { ...DROPS, path: [], shape: LOADABLE };
  const message = 'Claude Code ignores this, and `claude plugin validate` rejects it';
  for (const [key, shape] of VALID.keys)
    if (accepts(LOADABLE.keys.get(key), values[key]))
      yield { path: [key], severity: 'warning', message, shape };
  if (!place.plugin || !accepts(LOADABLE, values)) return;
  yield* reservedNameFaults(values);
  for (const { why, ...fault } of entryFaults(values))
    yield { ...DROPS, ...fault, ...(why && { message: `${DROPS.message}: ${why}.` }) };
  yield* pathFaults(disk, place.plugin.root, values);
  // Which plugins someone else has is not known.
  for (const [index, entry] of environment.home === NO_HOME ? [] : asList(values.dependencies).entries()) {
    const [name] = (asText(entry) ?? asText(asFields(entry).name) ?? '').split('@');
    if (name && !places.some(({ plugin }) => plugin?.name === name))
      yield {
        ...DROPS,
        path: ['dependencies', index],
        message: `${DROPS.message}: it needs the plugin ${name}. Install and enable that.`,
      };
  }
}

export function* reservedNameFaults({ name }: Fields): Iterable<ValueFault> {
  if (RESERVED.test(asText(name) ?? ''))
    yield {
      path: ['name'],
      severity: 'warning',
      message:
        "`claude plugin validate` rejects a name that passes for one of Anthropic's own. Name the plugin for what it does.",
    };
}

export function* hooksFileFaults(values: Fields): Iterable<ValueFault> {
  const message = 'Claude Code drops this whole file, so all its hooks are off';
  yield { ...DROPS, path: ['description'], message, shape: text() };
  if (Object.keys(values).every((key) => key === 'description'))
    yield {
      path: [],
      severity: 'warning',
      message: 'Claude Code reports an error for a file without "hooks" or "modules". Remove it.',
    };
}

/** What is wrong with the items and members of a manifest, or of a marketplace's entry. */
export function* entryFaults(values: Fields): Iterable<{ path: TreePath; shape?: Shape; why?: string }> {
  for (const [key, shape] of Object.entries(ITEMS))
    for (const [index, item] of asList(values[key]).entries())
      if (isFields(item) && !accepts(shape, item)) yield { path: [key, index], shape };
  for (const [key, shapeOf] of Object.entries(MEMBERS))
    for (const [name, member] of Object.entries(asFields(values[key]))) {
      const shape = shapeOf(asFields(member));
      if (!accepts(shape, member)) yield { path: [key, name], shape };
    }
  for (const name of Object.keys(asFields(values.userConfig)).filter((key) => !/^[a-z_]\w*$/i.test(key)))
    yield {
      path: ['userConfig', name],
      why: `the option ${name} must be named like a variable, with letters, digits and _`,
    };
  for (const [name, server] of Object.entries(asFields(values.lspServers))) {
    const { extensionToLanguage: languages } = asFields(server);
    const endings = Object.keys(asFields(languages));
    if (isFields(languages) && (endings.length === 0 || endings.some((each) => !/^\../.test(each))))
      yield {
        path: ['lspServers', name, 'extensionToLanguage'],
        why: 'this needs one or more file endings, each with its dot',
      };
  }
}

function* pathFaults(disk: Disk, root: string, values: Fields): Iterable<ValueFault> {
  if (typeof values.types === 'string' && !disk.isFile(resolve(root, values.types)))
    yield {
      path: ['types'],
      severity: 'warning',
      message: 'This file does not exist, so `claude plugin validate` rejects the plugin.',
    };
  for (const key of PATH_KEYS) {
    for (const [index, written] of [values[key]].flat().entries()) {
      if (typeof written !== 'string' || !written.startsWith('./')) continue;
      const path: TreePath = Array.isArray(values[key]) ? [key, index] : [key];
      const stats = disk.stat(resolve(root, written));
      const isFileOfSkill = key === 'skills' && stats?.isFile();
      if (!stats || isFileOfSkill) {
        const why = stats ? 'it must name the folder that holds the SKILL.md' : 'it does not exist';
        yield { path, severity: 'error', message: `Claude Code loads nothing from this path: ${why}.` };
      } else if (written.includes('..'))
        yield {
          path,
          severity: 'warning',
          message:
            'An installed plugin holds nothing from outside its folder, so `claude plugin validate` rejects a path with "..".',
        };
    }
  }
}
