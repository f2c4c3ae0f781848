// What is off stays off wherever a move takes it.
import type { FileChange } from '../../platform/file-change';
import { Refusal } from '../../platform/errors';
import type { Scope } from '../../hosts/host';
import type { HookItem } from '../../analysis/inventory/item';
import type { Definition, Inventory } from '../../analysis/inventory/model';
import { permissionRulesOn, switchOf } from '../../analysis/inventory/activation';
import { shown } from '../../analysis/rules/shown';
import { writeSetting } from '../components/switch-edits';
import { placeFor } from './places';
import { changeSettings } from './settings';

/** Repeats the settings that hold a skill or agent back in the one file that reaches all who get it from `scope`. */
export function carrySwitches(inventory: Inventory, file: Definition, scope: Scope): FileChange[] {
  const restraints = permissionRulesOn({ file }, inventory);
  if (restraints.length === 0) return [];
  return changeSettings(inventory, placeFor(inventory, file.host, 'settings', scope), (editor) => {
    for (const setting of restraints) writeSetting(editor, setting);
  });
}

/** A switch for all hooks cannot go along, since it would hit the others there. */
export function refuseWakingHook(inventory: Inventory, item: HookItem, scope: Scope): void {
  const off = switchOf(item, inventory);
  if (!off || scope === 'local' || off.path === placeFor(inventory, item.file.host, 'settings', scope).path)
    return;
  const where = scope === 'user' ? 'in your other projects' : 'for others who have this project';
  throw new Refusal(
    `${shown(off.path, inventory)} switches ${off.what} off, and after the move the hook would run ${where}.`,
    { file: off.path, line: 1, column: 1 },
  );
}
