import { appendMember, removeChild, replaceValue } from '../../base/json-edit';
import { memberOf, membersOf, plainValue, type Member, type ObjectTree } from '../../base/tree';
import type { SettingsFile } from '../../inventory/model';
import { nearest } from '../nearest';
import type { Fix, Rule } from '../rule';
import { fix, renameKey, respellKey } from './support/fixes';
import { mayHoldGuard, totalLoss } from './support/table';

export const hookMisplaced: Rule = {
  id: 'hook-misplaced',
  *check(file) {
    if (file.kind !== 'settings' || file.problem || file.root?.type !== 'object') return;
    const { hookFacts, title } = file.host;
    for (const member of membersOf(file.root)) {
      const { key, keySpan, value } = member;
      if (key === 'hooks' || value.type === 'scalar') continue;
      const isEvent = hookFacts.events.has(key) && value.type === 'array' && value.items.length > 0;
      const isTable = /^hooks?$/i.test(key) || nearest(key, ['hooks']) !== undefined;
      const isTotal = mayHoldGuard(hookFacts, key, value);
      if (!isEvent && !isTable && !isTotal) continue;
      const loss = isTotal ? totalLoss(file).loss : `${title} never runs these hooks`;
      const message = `${loss}: "${key}" holds hooks, but stands outside "hooks". Move them there, or remove them.`;
      const canRename = isTable && !memberOf(file.root, 'hooks');
      const rename = canRename ? respellKey(file, member, 'hooks') : [];
      yield {
        severity: 'error',
        span: keySpan,
        message,
        fixes: isEvent ? move(file, file.root, member) : rename,
      };
    }
  },
};

function move(file: SettingsFile, root: ObjectTree, { key, keySpan, value }: Member): Fix[] {
  const { text } = file.source;
  const table = memberOf(root, 'hooks')?.value;
  const title = 'Move it into "hooks"';
  if (!table)
    return fix(
      file,
      title,
      renameKey(file, keySpan, 'hooks'),
      replaceValue(text, value, { [key]: plainValue(value) }),
    );
  if (table.type !== 'object' || memberOf(table, key)) return [];
  return fix(file, title, removeChild(root, value), appendMember(text, table, key, plainValue(value)));
}
