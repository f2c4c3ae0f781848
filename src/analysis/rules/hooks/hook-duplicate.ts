import { removeChild, replaceValue } from '../../../formats/json-edit';
import { hiddenIn, treeAt, treesIn } from '../../../formats/tree';
import { placeholderFor } from '../../../hosts/placeholder';
import type { Edit } from '../../../platform/text';
import { switchOf } from '../../inventory/activation';
import { contentOf } from '../../inventory/hook-table';
import type { Hook, Inventory, InventoryFile } from '../../inventory/model';
import type { Problem, Rule } from '../rule';
import { fix, inJson } from './support/fixes';
import { commandSpan, hooksBy, rootOf } from './support/table';

/** Each fix searches its list. The copies beyond these get theirs in the next round. */
const MAX_FIXES = 100;

export const hookDuplicate: Rule = {
  id: 'hook-duplicate',
  *check(file, inventory) {
    yield* alsoInPlugins(file, inventory);
    const result = file.host.hookFacts.identityKeys
      ? 'runs it only once, so removing one copy does not switch it off'
      : 'runs each copy';
    for (const [, ...copies] of hooksBy(file, contentOf).values()) {
      for (const [index, hook] of copies.entries()) {
        if (hook.command === undefined || !hook.entry) continue;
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
                  inJson(file, () => removal(file, hook)),
                )
              : [],
        };
      }
    }
  },
};

/** The host does not merge a plugin's hook with the same one in the settings. */
function* alsoInPlugins(file: InventoryFile, inventory: Inventory): Iterable<Problem> {
  if (file.place.kind !== 'settings' || file.hooks.length === 0) return;
  for (const other of inventory.files) {
    if (other.host !== file.host || other.kind !== 'settings' || !other.place.plugin) continue;
    const theirs = new Set(
      other.hooks.filter((hook) => !switchOf({ file: other, hook }, inventory)).map(contentOf),
    );
    const message = `The plugin ${other.place.plugin.name} has this hook too, so ${file.host.title} runs it twice. Remove this one.`;
    for (const hook of theirs.size > 0 ? file.hooks : [])
      if (theirs.has(contentOf(hook)))
        yield { severity: 'warning', span: commandSpan(hook), hooks: [hook], message };
  }
}

function removal(file: InventoryFile, hook: Hook): Edit | undefined {
  const root = rootOf(file);
  const path = hook.path && file.host.hookFormat.removalPath(root, hook.path);
  if (!path) return undefined;
  const [list, child] = [treeAt(root, ...path.slice(0, -1)), treeAt(root, ...path)];
  // A key that is there twice may hide another hook in it.
  if (treesIn(child).flatMap(hiddenIn).length > 0) return undefined;
  if (list?.type !== 'array' || !child) return undefined;
  // A check does not read the user's approvals, so any hook may have one.
  const placeholder = placeholderFor(file.host, root, path, () => true);
  return placeholder ? replaceValue(file.source.text, child, placeholder) : removeChild(list, child);
}
