import { memberOf, membersOf, plainValue, stringAt, type Tree } from '../../../formats/tree';
import type { ObjectShape } from '../../../hosts/hook-facts';
import { isRemark } from '../../../hosts/hook-format';
import type { Hook, InventoryFile } from '../../inventory/model';
import { nearest } from '../nearest';
import type { Problem, Rule } from '../rule';
import { adviceFor, respellKey } from './support/fixes';
import { hooksBy } from './support/table';

export const hookKey: Rule = {
  id: 'hook-key',
  *check(file) {
    const { handlers } = file.host.hookFacts;
    const { group: groupShape } = file.host.hookFormat;
    for (const [entry, hooks] of hooksBy(file, (hook) => hook.entry)) {
      if (!entry) continue;
      const shapeOf = (hook: Hook | undefined): ObjectShape | undefined =>
        hook &&
        (file.host.hookFormat.shapeOf?.(hook.handler) ?? handlers.get(stringAt(hook.handler, 'type') ?? ''));
      if (groupShape)
        yield* ignoredKeys(file, entry, hooks, groupShape, {
          shape: shapeOf(hooks[0]),
          place: 'on each handler',
        });
      for (const hook of hooks) {
        const shape = shapeOf(hook);
        if (shape)
          yield* ignoredKeys(file, hook.handler, [hook], shape, {
            shape: groupShape,
            place: 'on the entry, beside "hooks"',
          });
      }
    }
  },
};

function* ignoredKeys(
  file: InventoryFile,
  tree: Tree,
  hooks: readonly Hook[],
  { keys, required }: ObjectShape,
  other: { shape: ObjectShape | undefined; place: string },
): Iterable<Problem> {
  const { title, hookFacts } = file.host;
  for (const member of membersOf(tree)) {
    const { key, keySpan: span } = member;
    if (keys.get(key)?.onlyInSkills && file.kind === 'settings' && plainValue(member.value) === true) {
      const message = `${title} heeds "${key}" only in a skill's hooks. Here, this hook runs every time.`;
      yield { severity: 'warning', isSuspect: true, span, hooks, message };
    }
    if (keys.has(key) || isRemark(member)) continue;
    const result = hookFacts.ignoredKeys?.get(key);
    if (result)
      yield {
        severity: 'warning',
        isSuspect: true,
        span,
        hooks,
        message: `${title} ignores "${key}", ${result}.`,
      };
    // The file's own host knows what else may stand there.
    if (result ?? file.place.isBorrowed) continue;
    const meant = nearest(key, keys.keys());
    const problem = { severity: 'warning', span, hooks } as const;
    const isFree = meant !== undefined && !memberOf(tree, meant);
    if (meant && (isFree || member.value.type === 'array')) {
      // A missing key that is required is a fault of shape.
      if (isFree && required?.includes(meant)) continue;
      const fixes = respellKey(file, tree, member, meant);
      yield {
        ...problem,
        isSuspect: true,
        message: `Unknown key "${key}": ${title} ignores it. ${adviceFor(tree, meant)}`,
        fixes,
      };
    } else if (other.shape?.keys.has(key)) {
      yield {
        ...problem,
        isSuspect: true,
        message: `Misplaced key "${key}": ${title} ignores it here. It belongs ${other.place}.`,
      };
    } else {
      const message = `Unknown key "${key}": ${title} ${hookFacts.version} ignores it here${hookFacts.stripsUnknownKeys ? ', and may strip it when it rewrites the file' : ''}.`;
      yield { ...problem, message };
    }
  }
}
