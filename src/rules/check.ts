import type { Inventory, InventoryFile } from '../inventory/model';
import { RULES } from './index';
import type { Finding } from './rule';

/** What the rules find in one file, from top to bottom. */
export function checkFile(file: InventoryFile, inventory: Inventory): Finding[] {
  return RULES.flatMap((rule) =>
    Array.from(rule.check(file, inventory), (problem) => ({ ...problem, rule: rule.id, file })),
  ).sort((a, b) => a.span.start - b.span.start);
}
