import { distance } from 'fastest-levenshtein';
import { join } from 'node:path';
import { itemsOf, stringAt, type Member, type Tree } from '../../../formats/tree';
import { isBlank, plainName, Reader } from '../../../formats/yaml-reader';
import { MAX_YAML_LENGTH, yamlOf } from '../../../formats/yaml-tree';
import type { ProjectContext } from '../../../hosts/host';
import { perContent } from '../../../platform/disk';
import { CONFIG_FILE } from '../../../platform/layout';
import { locate, type Source, type Span } from '../../../platform/text';
import { ACTIONS, HOOK_NAMES, HOOKS, isBuiltIn, MODE_NAMES, type HookName } from '../catalogue';
import { KEYS, type ActionConfig, type Config, type ConfigFault, type HookConfig } from './model';

const MAX_TIMEOUT = 24 * 60 * 60;
const TOO_LONG = "This file is over Tackle's limit of 64 KB.";
const NO_CONFIG: Config = { hooks: new Map(), actions: new Map(), faults: [] };

const keysOf = <T extends object>(table: T): (keyof T & string)[] =>
  Object.keys(table) as (keyof T & string)[];

/** Where a key belongs that has lost its indentation. */
const PARENTS = new Map(
  Object.entries({ hooks: HOOKS, actions: ACTIONS, 'a hook': KEYS.hook, 'an action': KEYS.action }).flatMap(
    ([parent, table]) => Object.keys(table).map((key) => [key, parent]),
  ),
);

export function readConfig({ project, disk }: Pick<ProjectContext, 'project' | 'disk'>): Config {
  const file = disk.read(join(project, CONFIG_FILE));
  if (!file) return NO_CONFIG;
  return 'text' in file
    ? parseOnce(file)
    : unread({ path: file.path, text: '' }, `This file ${file.problem}.`);
}

export function formatFault({ source, span, message }: ConfigFault): string {
  return `${CONFIG_FILE}:${locate(source, span.start).line}: ${message}`;
}

export function parseConfig(source: Source): Config {
  if (source.text.length > MAX_YAML_LENGTH) return unread(source, TOO_LONG);
  const { root, errors, tooLong } = yamlOf(source.text);
  if (tooLong) return unread(source, TOO_LONG);
  if (errors[0]) return unread(source, `This is not valid YAML: ${errors[0].message}.`, errors[0]);
  if (!isBlank(root) && root.type !== 'object')
    return unread(source, 'This file must be made of "key: value" lines.', root);

  const reader = new Reader(source);
  const top = reader.table(root, 'this file');
  for (const [key, member] of top) checkStray(reader, key, member);
  const actions = new Map(
    Array.from(reader.table(top.get('actions')?.value, 'actions'), ([name, member]) => [
      // The history and the list call the user's own action what the user does.
      isBuiltIn(name) ? name : member.key,
      readAction(reader, name, member),
    ]),
  );
  const hooks = new Map(
    Array.from(reader.table(top.get('hooks')?.value, 'hooks', HOOK_NAMES), ([name, { value }]) => [
      name,
      readHook(reader, name, value, actions),
    ]),
  );
  const mode = reader.value(top.get('mode'), `one of ${MODE_NAMES.join(', ')}`, (text) =>
    MODE_NAMES.find((name) => name === plainName(text)),
  );
  return { mode, hooks, actions, faults: reader.faults.sort((a, b) => a.span.start - b.span.start) };
}

const parseOnce = perContent(parseConfig);

function unread(source: Source, message: string, { start, end }: Span = { start: 0, end: 0 }): Config {
  return { ...NO_CONFIG, faults: [{ source, span: { start, end }, message, isUnread: true }] };
}

/** Other parts of Tackle have keys here too, so only what looks like a slip of the workflow's is a fault. */
function checkStray(reader: Reader, key: string, { keySpan }: Member): void {
  const meant = keysOf(KEYS.top).find((name) => name[0] === key[0] && distance(name, key) <= 2);
  if (meant && meant !== key) reader.complain(keySpan, `There is no key ${key}. Did you mean ${meant}?`);
  const parent = PARENTS.get(key);
  if (parent && !meant) reader.complain(keySpan, `${key} must be indented below ${parent}.`);
}

function readHook(reader: Reader, name: HookName, tree: Tree, own: Config['actions']): HookConfig {
  const members = reader.table(tree, name, keysOf(KEYS.hook));
  const list = members.get('actions')?.value;
  if (!isBlank(list) && list.type !== 'array')
    reader.complain(list, 'actions must be a list, such as [sync, commit].');
  const actions = itemsOf(list).flatMap((item) => {
    const typed = stringAt(item)?.trim() ?? '';
    const action = [...keysOf(ACTIONS), ...own.keys()].find((each) => plainName(each) === plainName(typed));
    if (action) return action;
    if (!typed)
      reader.complain(item, "This must be an action's name. Commands go below actions, at the top.");
    else reader.complain(item, `There is no action ${typed}. Correct the name, or define it below actions.`);
    return [];
  });
  return { enabled: reader.flag(members.get('enabled')), actions: isBlank(list) ? undefined : actions };
}

function readAction(reader: Reader, name: string, { keySpan, value }: Member): ActionConfig {
  const known = keysOf(KEYS.action).filter((key) => key !== 'thresholds' || name === 'audit-gate');
  const members = reader.table(value, name, known);
  if (!isBuiltIn(name) && isBlank(members.get('run')?.value))
    reader.complain(keySpan, `${name} is not built in, so it needs a command: "run: …".`);
  const limits = reader.table(members.get('thresholds')?.value, 'thresholds', keysOf(KEYS.thresholds));
  const isCount = (most: number): boolean => Number.isInteger(most) && most >= 0;
  return {
    run: reader.command(members.get('run')),
    timeout: reader.number(
      members.get('timeout'),
      `a number of seconds, above 0 and up to ${MAX_TIMEOUT}`,
      (seconds) => seconds > 0 && seconds <= MAX_TIMEOUT,
    ),
    critical: reader.flag(members.get('critical')),
    thresholds: Object.fromEntries(
      Array.from(limits, ([key, member]) => [key, reader.number(member, 'a whole number', isCount)]),
    ),
  };
}
