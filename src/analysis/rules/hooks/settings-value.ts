import { membersOf } from '../../../formats/tree';
import type { Rule } from '../rule';
import { strayHooksIn } from './hook-misplaced';
import { mismatches } from './support/shapes';
import { totalLoss } from './support/table';

export const settingsValue: Rule = {
  id: 'settings-value',
  *check(file) {
    if (file.kind !== 'settings' || file.problem || file.root?.type !== 'object') return;
    const { kind, format } = file.place;
    const shape = format?.shape ?? (kind === 'settings' && file.host.hookFacts.settings);
    if (!shape) return;
    const strays = new Set(
      membersOf(file.root).flatMap((member) => (strayHooksIn(file, member) ? member.keySpan : [])),
    );
    for (const { what, span, fixes } of mismatches(file, 'the file', file.root, shape))
      if (!strays.has(span))
        yield { severity: 'error', stops: true, span, fixes, message: `${totalLoss(file).loss}: ${what}.` };
  },
};
