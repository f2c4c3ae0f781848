import type { Rule } from '../rule';
import { mismatches } from './support/shapes';
import { totalLoss } from './support/table';

export const settingsValue: Rule = {
  id: 'settings-value',
  *check(file) {
    if (file.kind !== 'settings' || file.place.holds !== 'settings') return;
    if (file.problem || file.root?.type !== 'object') return;
    for (const { what, ...mismatch } of mismatches(file, 'the file', file.root, file.host.hookFacts.settings))
      yield { severity: 'error', ...mismatch, message: `${totalLoss(file).loss}: ${what}.` };
  },
};
