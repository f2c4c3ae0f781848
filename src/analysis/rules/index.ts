import { memberOf } from '../../formats/tree';
import type { InventoryFile } from '../inventory/model';
import { hiddenText } from './abilities/hidden-text';
import { pipedDownload } from './abilities/piped-download';
import { DEFINITION_RULES } from './definitions';
import { HOOK_RULES } from './hooks';
import type { Rule } from './rule';

export const RULES: readonly Rule[] = [...HOOK_RULES, ...DEFINITION_RULES, hiddenText, pipedDownload];

const WITHOUT_HOOKS = RULES.filter((rule) => !HOOK_RULES.includes(rule));

/** Most skills and agents have no hooks, and most rules are about those. */
export function rulesFor(file: InventoryFile): readonly Rule[] {
  return file.kind === 'settings' || memberOf(file.frontmatter.root, 'hooks') ? RULES : WITHOUT_HOOKS;
}
