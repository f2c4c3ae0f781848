import { isSame, splitItem } from '../../../formats/merge-edit';
import {
  allAt,
  hiddenIn,
  itemsOf,
  memberOf,
  membersOf,
  stringAt,
  treeAt,
  type Member,
  type Tree,
} from '../../../formats/tree';
import { isRemark } from '../../../hosts/hook-format';
import { grouped } from '../../../platform/grouped';
import { locate } from '../../../platform/text';
import type { Hook, InventoryFile } from '../../inventory/model';
import type { Fix, Problem, Rule } from '../rule';
import { fix, guess, losingNothing, MAX_MERGES, merging } from './support/fixes';
import { eventFactsOf, hooksBy, rootOf, totalLoss } from './support/table';

/** An object on the way to a hook. */
interface Level {
  readonly tree: Tree | undefined;
  /** The keys that the host reads in it. */
  readonly known: Pick<ReadonlySet<string>, 'has'> | undefined;
  /** Those that the host does see in it, if it is an entry or a handler. */
  readonly hooks: readonly Hook[];
}

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  *check(file) {
    if (file.kind === 'settings' ? file.problem : file.frontmatter.problem) return;
    const lostIn = grouped(file.hiddenHooks ?? [], (hook) => (hook.hiddenIn ? [hook.hiddenIn] : []));
    let fixable = MAX_MERGES;
    for (const level of levelsOf(file)) {
      const hidden = hiddenIn(level.tree).filter((member) => !isRemark(member));
      const lastOf = new Map(hidden.length > 0 ? membersOf(level.tree).map((each) => [each.key, each]) : []);
      for (const member of hidden) {
        const last = lastOf.get(member.key) ?? member;
        if (file.kind !== 'settings' && level.tree === rootOf(file) && member.key !== 'hooks') continue;
        const fixes = fixable-- > 0 ? fixesFor(file, level, member, last) : [];
        yield { ...verdictOn(file, level, member, last, lostIn.get(member)), span: member.keySpan, fixes };
      }
    }
  },
};

function levelsOf(file: InventoryFile): Level[] {
  const { events, handlers } = file.host.hookFacts;
  const { group } = file.host.hookFormat;
  const root = rootOf(file);
  if (file.kind !== 'settings' && !file.host.definitionFacts[file.kind].keys.has('hooks')) return [];
  const byGroup = hooksBy(file, (hook) => hook.entry);
  const entries = membersOf(treeAt(root, 'hooks')).flatMap(({ key, value }) =>
    itemsOf(value)
      .filter((tree) => group && memberOf(tree, 'hooks'))
      .map((tree) => ({
        tree,
        known: events.has(key) ? group?.keys : undefined,
        hooks: byGroup.get(tree) ?? [],
      })),
  );
  return [
    { tree: root, known: new Set(['hooks']), hooks: [] },
    { tree: treeAt(root, 'hooks'), known: events, hooks: [] },
    ...entries,
    ...file.hooks.map((hook) => ({
      tree: hook.handler,
      known: hook.entry && events.has(hook.event.key) ? handlers.get('command')?.keys : undefined,
      hooks: [hook],
    })),
  ];
}

function verdictOn(
  file: InventoryFile,
  { known, hooks }: Level,
  member: Member,
  last: Member,
  lost: readonly Hook[] | undefined,
): Omit<Problem, 'span'> {
  const { key } = member;
  if (file.place.format?.uniqueKeys && known?.has(key))
    return {
      severity: 'error',
      stops: true,
      message: `${totalLoss(file).loss}: "${key}" is there twice. Merge the two.`,
    };
  const twice = `"${key}" is there twice, and ${file.host.title} reads only the one on line ${locate(file.source, last.keySpan.start).line}`;
  if (lost) {
    const loss = lost.length === 1 ? 'the hook here never runs' : `the ${lost.length} hooks here never run`;
    const advice = key === 'command' ? 'Give each command a handler of its own' : 'Merge the two';
    const shortMessage = `"${key}" is there twice, and ${file.host.title} reads only the last.`;
    return {
      severity: 'error',
      stops: true,
      hooks: lost,
      shortMessage,
      message: `${twice}, so ${loss}. ${advice}.`,
    };
  }
  if (key === 'matcher' && hooks.some((hook) => losesCalls(file, hook, member, last))) {
    const message = `${twice}, so these hooks do not run for this one. Give each matcher an entry of its own.`;
    return { severity: 'error', hooks, message };
  }
  const concerned = isSame(member.value, last.value) ? [] : hooks;
  return { severity: 'warning', hooks: concerned, message: `${twice}. Keep one.` };
}

function losesCalls(file: InventoryFile, hook: Hook, hidden: Member, last: Member): boolean {
  const kept = new Set((stringAt(last.value) || '*').split('|'));
  if (!eventFactsOf(file, hook)?.matcher || kept.has('*') || kept.has('.*')) return false;
  // With a list of hooks for each matcher, it is the list that is lost.
  if (allAt(hook.entry, 'hooks').length > 1) return false;
  return (stringAt(hidden.value) ?? '').split('|').some((name) => !kept.has(name));
}

function fixesFor(file: InventoryFile, { tree }: Level, member: Member, last: Member): Fix[] {
  const differs = (key: string): boolean =>
    new Set(allAt(tree, key).map(({ value }) => stringAt(value))).size > 1;
  const isItem = tree !== rootOf(file) && tree !== treeAt(rootOf(file), 'hooks');
  if (tree?.type !== 'object' || !isItem || !['matcher', 'command'].some(differs)) {
    // Settings other than hooks may have been replaced on purpose.
    const offer = tree === rootOf(file) && member.key !== 'hooks' ? guess : fix;
    return offer(file, 'Merge the two', ...merging(file, tree, member, last));
  }
  const edits = losingNothing(file, (text) => splitItem(text, tree));
  // Where every key is there as often, only the brackets between them are missing. Otherwise one may replace the other.
  const isRunTogether =
    new Set(Array.from(grouped(tree.members, ({ key }) => [key]).values(), ({ length }) => length)).size ===
    1;
  return (isRunTogether ? fix : guess)(
    file,
    `Split it, one for each ${differs('matcher') ? 'matcher' : 'command'}`,
    ...edits,
  );
}
