// The servers, permissions and commands that a file's keys set up.
import { basename, resolve } from 'node:path';
import {
  itemsOf,
  membersOf,
  plainValue,
  stringAt,
  treeAt,
  treesIn,
  type Member,
  type Tree,
} from '../../formats/tree';
import type { Power } from '../../hosts/inspection';
import { abilityAt, quoted, type Ability } from './ability';
import { hostIn, isSecretName } from './actions';
import { withHoles, type Reading } from './hooks';

const MAX_RULES_LENGTH = 400;

export function powerAbilities(reading: Reading): Ability[] {
  const { host, root, source } = reading;
  return (host.inspection?.powers ?? [])
    .filter(({ files }) => files?.test(basename(source.path)) ?? true)
    .flatMap((power) => treesAt(root, power.path).flatMap((tree) => abilitiesOf(power, tree, reading)));
}

function treesAt(tree: Tree | undefined, [key, ...rest]: readonly string[]): Tree[] {
  if (!tree || key === undefined) return tree ? [tree] : [];
  const children =
    key === '*' ? [...itemsOf(tree), ...membersOf(tree).map(({ value }) => value)] : [treeAt(tree, key)];
  return children.flatMap((child) => treesAt(child, rest));
}

const textsIn = (tree: Tree | undefined): string[] => treesIn(tree).flatMap((each) => stringAt(each) ?? []);

function abilitiesOf({ kind, path, words, values }: Power, tree: Tree, reading: Reading): Ability[] {
  const { source, follower } = reading;
  const here = (kind: Ability['kind'], detail: string): Ability[] => [
    abilityAt(source, tree.start, { kind, detail }),
  ];
  const text = textsIn(tree).join(', ').trim();
  switch (kind) {
    case 'servers':
      return membersOf(tree).flatMap((server) => serverAbilities(server, words, reading));
    case 'rules':
      return ruleLists(text).flatMap((rules) =>
        here('pre-approves', `Needs no approval ${words}: ${quoted(rules, 2 * MAX_RULES_LENGTH)}`),
      );
    case 'mode': {
      const value = plainValue(tree);
      return values?.includes(value)
        ? here('pre-approves', `${path.at(-1) ?? ''} is ${String(value)}: ${words}.`)
        : [];
    }
    case 'address':
      return text ? here('network', `Sends ${words} to ${hostIn(text) ?? quoted(text)}.`) : [];
    case 'command':
      if (text) follower.follow({ line: text, source, spanOf: () => tree }, reading);
      return text ? here('runs-unasked', `${words}, runs ${quoted(text)}`) : [];
  }
}

/** A long list in parts, so that none of it is cut off. */
function ruleLists(text: string): string[] {
  const part = new RegExp(`[^]{1,${MAX_RULES_LENGTH}}(?:$|, )|[^]{1,${MAX_RULES_LENGTH}}`, 'g');
  return Array.from(text.matchAll(part), ([rules]) => rules.replace(/, $/, ''));
}

function serverAbilities({ key, value: server }: Member, noun: string, reading: Reading): Ability[] {
  const { source, follower, shell } = reading;
  const at = (tree: Tree, kind: Ability['kind'], detail: string): Ability =>
    abilityAt(source, tree.start, { kind, detail });
  const [command, helper] = [treeAt(server, 'command'), treeAt(server, 'headersHelper')];
  const url = treeAt(server, 'url') ?? treeAt(server, 'httpUrl');
  const isOff =
    plainValue(treeAt(server, 'enabled')) === false || plainValue(treeAt(server, 'disabled')) === true;
  if (isOff || !(stringAt(command) || stringAt(url))) return [];
  const name = `the ${noun} ${quoted(key)}`;
  const filled = (text: string): string =>
    withHoles(
      text.replace(
        /\$\{(\w+|\/)(?::-([^}]*))?\}/g,
        (whole, variable: string, fallback?: string) => shell.variables[variable] ?? fallback ?? whole,
      ),
    );
  const words = [...textsIn(command), ...textsIn(treeAt(server, 'args'))];
  const setting = {
    ...reading,
    shell: { ...shell, folder: resolve(shell.folder, filled(stringAt(server, 'cwd') ?? '')) },
  };
  if (command) follower.follow({ line: words.map(filled), source, spanOf: () => command }, setting);
  if (helper) follower.follow({ line: stringAt(helper) ?? '', source, spanOf: () => helper }, setting);
  // A program may only be the way to a server elsewhere.
  const addresses = [
    url,
    ...itemsOf(treeAt(server, 'args')).filter((arg) => /^https?:\/\/(?!.*\.git$)/.test(stringAt(arg) ?? '')),
  ];
  return [
    ...(command ? [at(command, 'runs-unasked', `Starts ${name}: ${quoted(words.join(' '))}`)] : []),
    ...(helper ? [at(helper, 'runs-unasked', `For ${name}, runs ${quoted(stringAt(helper) ?? '')}`)] : []),
    ...addresses.flatMap((tree) => {
      const address = stringAt(tree) ?? '';
      return tree
        ? at(tree, 'network', `Contacts ${hostIn(filled(address)) ?? quoted(address)} for ${name}.`)
        : [];
    }),
    ...treesIn(server).flatMap((tree) =>
      Array.from((stringAt(tree) ?? '').matchAll(/\$\{?(?:env:)?(\w+)/g), ([, variable = '']) => variable)
        .filter(isSecretName)
        .map((variable) => at(tree, 'reads-secrets', `Hands the variable ${variable} to ${name}.`)),
    ),
  ];
}
