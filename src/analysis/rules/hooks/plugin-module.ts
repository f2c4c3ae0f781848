import { moduleSyntaxError } from '../../../formats/javascript';
import { treeAt } from '../../../formats/tree';
import { grouped } from '../../../platform/grouped';
import type { Inventory } from '../../inventory/model';
import { readMod } from '../../inventory/mods';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { mismatches } from './support/shapes';
import { totalLoss } from './support/table';

export const pluginModule: Rule = {
  id: 'plugin-module',
  *check(file, inventory) {
    const facts = file.place.format?.mods;
    if (!facts || file.kind !== 'settings' || file.problem) return;
    const list = treeAt(file.root, facts.key);
    if (!list) return;
    const error = { severity: 'error', stops: true } as const;
    const { loss } = totalLoss(file);
    for (const { what, span, fixes } of mismatches(file, `"${facts.key}"`, list, facts.shape))
      yield { ...error, span, fixes, message: `${loss}: ${what}.` };
    const second = list.type === 'array' ? list.items[1] : undefined;
    if (second)
      yield {
        ...error,
        span: second,
        message: `${loss}: a plugin has one module. Import this one from the first.`,
      };
    for (const [span, hooks] of grouped(file.mods ?? [], ({ handler }) => [handler])) {
      const path = hooks[0]?.script ?? '';
      const fault = faultOf(path, inventory);
      if (fault)
        yield {
          ...error,
          span,
          hooks,
          message: `${file.host.title} does not load this mod: ${shown(path, inventory)} ${fault}.`,
        };
    }
  },
};

function faultOf(path: string, { disk }: Inventory): string | undefined {
  if (!disk.isFile(path)) return 'does not exist';
  const source = disk.readText(path);
  const problem = source && /\.m?js$/.test(path) ? moduleSyntaxError(source.text) : undefined;
  if (problem) return `has a syntax error on line ${problem.line}: ${problem.message}`;
  return source && readMod(source)?.registers === false ? 'must export a function named register' : undefined;
}
