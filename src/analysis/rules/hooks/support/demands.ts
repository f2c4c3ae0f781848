// The faults of shape on a host whose format says, hook by hook, what it accepts.
import { removeChild, replaceValue } from '../../../../formats/json-edit';
import { memberOf, plainValue, stringAt, treeAt, type Tree } from '../../../../formats/tree';
import type { Hook, InventoryFile } from '../../../inventory/model';
import type { Fix, Problem } from '../../rule';
import { fix, inJson } from './fixes';
import { mismatches } from './shapes';
import { eventFactsOf, totalLoss } from './table';

export function* unmetDemands(file: InventoryFile): Generator<Problem> {
  const { title, hookFormat } = file.host;
  const usualCost = file.kind === 'agent' ? 'file' : file.place.format?.malformedCosts;
  const seen = new Set<Tree>();
  for (const hook of file.hooks.filter((each) => eventFactsOf(file, each))) {
    for (const { name, tree, shape, costs = usualCost } of hookFormat.demandsOn?.(hook) ?? []) {
      if (seen.has(tree)) continue;
      seen.add(tree);
      const skipped = file.hooks.filter((each) => each === hook || each.nodes.matcher === tree);
      const { loss, hooks } =
        costs === 'file' ? totalLoss(file) : { loss: `${title} skips this hook`, hooks: skipped };
      for (const { what, span, fixes = [] } of mismatches(file, name, tree, shape)) {
        const all = [...fixes, ...fixesFor(file, hook, tree)];
        yield { severity: 'error', stops: true, span, hooks, message: `${loss}: ${what}.`, fixes: all };
      }
    }
  }
}

function fixesFor(file: InventoryFile, { event, entry, handler, nodes }: Hook, tree: Tree): Fix[] {
  const owner = memberOf(handler, 'matcher') ? handler : entry;
  if (tree === nodes.matcher && stringAt(tree) === '' && owner?.type === 'object')
    return fix(
      file,
      'Remove the empty matcher',
      inJson(file, () => removeChild(owner, tree)),
    );
  const isList = tree === event.value || tree === treeAt(entry, 'hooks');
  return isList && tree.type === 'object'
    ? fix(
        file,
        'Put it in a list',
        inJson(file, () => replaceValue(file.source.text, tree, [plainValue(tree)])),
      )
    : [];
}
