import { appendMember, removeChild, replaceValue } from '../../../formats/json-edit';
import {
  hiddenIn,
  memberOf,
  membersOf,
  plainValue,
  treesIn,
  type Member,
  type ObjectTree,
} from '../../../formats/tree';
import type { SettingsFile } from '../../inventory/model';
import { nearest } from '../nearest';
import type { Fix, Rule } from '../rule';
import { fix, isPlainJson, merging, renameKey, respellKey } from './support/fixes';
import { mayHoldGuard, totalLoss } from './support/table';

export const hookMisplaced: Rule = {
  id: 'hook-misplaced',
  *check(file) {
    if (file.kind !== 'settings' || file.problem || file.root?.type !== 'object') return;
    const { title } = file.host;
    for (const member of membersOf(file.root)) {
      const { key, keySpan } = member;
      const { isEvent, isTable, isTotal } = strayHooksIn(file, member) ?? {};
      if (isTotal === undefined) continue;
      const loss = isTotal ? totalLoss(file).loss : `${title} never runs these hooks`;
      const message = `${loss}: "${key}" holds hooks, but stands outside "hooks". Move them there, or remove them.`;
      const rename = isTable ? respellKey(file, file.root, member, 'hooks') : [];
      yield {
        severity: 'error',
        stops: isTotal,
        span: keySpan,
        message,
        // The file's other hooks still run.
        hooks: isTotal || file.hooks.length === 0 ? undefined : [],
        fixes: isEvent && isPlainJson(file) ? move(file, file.root, member) : rename,
      };
    }
  },
};

/** What kind of hooks a member at the top of a file holds, if it holds any, and whether that costs the file. */
export function strayHooksIn(
  { host: { hookFacts }, place }: SettingsFile,
  { key, value }: Member,
): Record<'isEvent' | 'isTable' | 'isTotal', boolean> | undefined {
  if (key === 'hooks' || place.format?.holds || value.type === 'scalar') return undefined;
  const isEvent = hookFacts.events.has(key) && value.type === 'array' && value.items.length > 0;
  const isTable = /^hooks?$/i.test(key) || nearest(key, ['hooks']) !== undefined;
  const isGuard = mayHoldGuard(hookFacts, key, value);
  const isTotal = isGuard || place.format?.shape?.isClosed === true;
  return isEvent || isTable || isGuard ? { isEvent, isTable, isTotal } : undefined;
}

function move(file: SettingsFile, root: ObjectTree, member: Member): Fix[] {
  const { key, keySpan, value } = member;
  const { text } = file.source;
  const table = memberOf(root, 'hooks')?.value;
  const title = 'Move it into "hooks"';
  const existing = memberOf(table, key);
  if (existing) return fix(file, title, ...merging(file, root, member, existing));
  // Written anew, it would lose what a key that is there twice hides.
  if (treesIn(value).flatMap(hiddenIn).length > 0) return [];
  if (!table)
    return fix(
      file,
      title,
      renameKey(file, keySpan, 'hooks'),
      replaceValue(text, value, { [key]: plainValue(value) }),
    );
  if (table.type !== 'object') return [];
  return fix(file, title, removeChild(root, value), appendMember(text, table, key, plainValue(value)));
}
