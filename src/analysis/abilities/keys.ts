// The abilities that come of the keys of a settings file, a manifest, a skill or an agent.
import { basename, dirname, resolve } from 'node:path';
import { frontmatterOf } from '../../formats/frontmatter';
import { itemsOf, memberOf, stringAt, treeAt, type Tree } from '../../formats/tree';
import { parseSettings } from '../../hosts/settings-format';
import type { TextFile } from '../../platform/text-file';
import { abilityAt, quoted, type Ability } from './ability';
import { hookAbilities, type Reading } from './hooks';
import { inlineAbilities } from './instructions';
import { isSkillFile, type Part } from './parts';
import { powerAbilities } from './powers';

type ReadingsOf = (root: Tree | undefined) => Reading[];

export function settingsAbilities(source: TextFile, readingsOf: ReadingsOf): Ability[] {
  const { root, problem } = parseSettings(source, source.path.endsWith('.toml') ? 'toml' : 'jsonc');
  // A marketplace's entries hold what manifests do.
  const entries = itemsOf(treeAt(root, 'plugins'));
  return [
    ...(problem
      ? [
          abilityAt(source, problem.start, {
            kind: 'unreadable',
            detail: `Tackle cannot parse this file: ${quoted(problem.message)}.`,
          }),
        ]
      : []),
    ...[root, ...entries].flatMap((tree) => [
      ...hookTablesIn(tree).flatMap((table) => hookAbilities(readingsOf(table))),
      ...readingsOf(tree).flatMap(powerAbilities),
    ]),
    ...readingsOf(root).slice(0, 1).flatMap(modAbilities),
    ...entries.flatMap((entry) => {
      const from = treeAt(entry, 'source');
      const detail = `The plugin ${quoted(stringAt(entry, 'name') ?? '')} is not in this folder.`;
      const isRemote = from?.type === 'object' && stringAt(from, 'source') !== 'local';
      return isRemote ? abilityAt(source, from.start, { kind: 'unreadable', detail }) : [];
    }),
  ];
}

/** A manifest may hold the table, a whole hooks file, or a list of either. */
function hookTablesIn(root: Tree | undefined): Tree[] {
  const member = memberOf(root, 'hooks');
  if (!root || !member) return [];
  const tables = member.value.type === 'array' ? member.value.items : [member.value];
  return tables.map((table) =>
    memberOf(table, 'hooks') ? table : { ...root, type: 'object', members: [{ ...member, value: table }] },
  );
}

/** Modules that a host loads into its own process. */
function modAbilities(reading: Reading): Ability[] {
  const { source, root, follower } = reading;
  return itemsOf(treeAt(root, 'modules')).flatMap((item) => {
    const name = stringAt(item) ?? '';
    follower.followFile(resolve(dirname(source.path), name), reading);
    return [
      abilityAt(source, item.start, {
        kind: 'runs-unasked',
        detail: `Runs ${quoted(name)} inside the host.`,
      }),
      abilityAt(source, item.start, {
        kind: 'unreadable',
        detail: `Tackle does not follow what ${quoted(name)} has the host do.`,
      }),
    ];
  });
}

export function definitionAbilities(
  { isInPlugin }: Part,
  source: TextFile,
  readingsOf: ReadingsOf,
): Ability[] {
  const isToml = source.path.endsWith('.toml');
  const frontmatter = isToml ? undefined : frontmatterOf(source);
  const { root, problem } = frontmatter ?? parseSettings(source, 'toml');
  const kind =
    /[\\/]agents[\\/]/.test(source.path) && !isSkillFile(basename(source.path)) ? 'agent' : 'skill';
  const readings = readingsOf(root).map((reading): Reading => {
    const { keys } = reading.host.definitionFacts[kind];
    const heeds = (key: string): boolean => keys.has(key) && !(isInPlugin && keys.get(key)?.ignoredInPlugins);
    const members = root?.type === 'object' && !problem ? root.members.filter(({ key }) => heeds(key)) : [];
    return { ...reading, root: root && { ...root, type: 'object', members } };
  });
  return [
    ...(problem
      ? [abilityAt(source, problem.start, { kind: 'unreadable', detail: 'Tackle cannot parse its keys.' })]
      : []),
    ...hookAbilities(readings),
    ...readings.flatMap(powerAbilities),
    ...(kind === 'skill' && frontmatter
      ? readings.flatMap((each) => inlineAbilities(each, frontmatter.block?.end ?? 0))
      : []),
  ];
}
