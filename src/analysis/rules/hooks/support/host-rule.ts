import { plainValue, stringAt, treeAt } from '../../../../formats/tree';
import type { CheckId } from '../../../../hosts/settings-format';
import { asFields } from '../../../../platform/unknown';
import type { Rule } from '../../rule';
import { guess } from './fixes';
import { mismatches } from './shapes';

/** A rule about values that only the file's host can judge. It gives the host's faults their positions. */
export function hostRule(id: CheckId): Rule {
  return {
    id,
    *check(file, inventory) {
      const check = file.place.format?.checks?.[id];
      if (!check || file.kind !== 'settings' || file.problem || file.root?.type !== 'object') return;
      const context = {
        ...inventory,
        place: file.place,
        places: inventory.setups.get(file.host)?.places ?? [],
      };
      for (const { path, shape, meant, ...fault } of check(asFields(plainValue(file.root)), context)) {
        const tree = treeAt(file.root, ...path);
        if (!tree) continue;
        // What does not stop the file leaves its hooks alone.
        const problem = { ...fault, hooks: fault.stops ? undefined : [] };
        if (shape) {
          const last = path.at(-1);
          const name = typeof last === 'string' ? `"${last}"` : last === undefined ? 'the file' : 'this item';
          for (const { what, span, fixes } of mismatches(file, name, tree, shape))
            yield { ...problem, span, fixes, message: `${fault.message}: ${what}.` };
        } else {
          const edit =
            meant && stringAt(tree)
              ? { start: tree.start, end: tree.end, text: JSON.stringify(meant) }
              : undefined;
          yield { ...problem, span: tree, fixes: guess(file, `Change to ${meant ?? ''}`, edit) };
        }
      }
    },
  };
}
