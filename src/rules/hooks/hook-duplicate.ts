import { removeChild } from '../../base/json-edit';
import type { Edit } from '../../base/text';
import { itemsOf, membersOf, plainValue, stringAt, treeAt } from '../../base/tree';
import type { Hook } from '../../inventory/model';
import type { Rule } from '../rule';
import { fix, inJson } from './support/fixes';
import { commandSpan, hooksBy } from './support/table';

/** Each fix searches its list. The copies beyond these get theirs in the next round. */
const MAX_FIXES = 100;

export const hookDuplicate: Rule = {
  id: 'hook-duplicate',
  *check(file) {
    const result = file.host.hookFacts.identityKeys
      ? 'runs it only once, so removing one copy does not switch it off'
      : 'runs each copy';
    for (const [, ...copies] of hooksBy(file, identityOf).values()) {
      for (const [index, hook] of copies.entries()) {
        if (hook.command === undefined || !hook.group) continue;
        yield {
          severity: 'warning',
          span: commandSpan(hook),
          hooks: [hook],
          message: `This hook is a copy of one above, as an installer leaves that is run twice. ${file.host.title} ${result}. Remove this one.`,
          fixes:
            index < MAX_FIXES
              ? fix(
                  file,
                  'Remove the copy',
                  inJson(file, () => removal(hook)),
                )
              : [],
        };
      }
    }
  },
};

function identityOf({ event, group, handler }: Hook): string {
  const fields = membersOf(handler).map(({ key, value }) => JSON.stringify([key, plainValue(value)]));
  return JSON.stringify([event.key, stringAt(group, 'matcher') || '*', fields.sort()]);
}

/** An entry goes with its last handler. */
function removal({ event, group, handler }: Hook): Edit | undefined {
  const handlers = treeAt(group, 'hooks');
  const [list, child] = itemsOf(handlers).length > 1 ? [handlers, handler] : [event.value, group];
  return list?.type === 'array' && child ? removeChild(list, child) : undefined;
}
