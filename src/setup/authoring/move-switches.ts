// What is off stays off wherever a move takes it.
import { offSwitchFor, permissionRulesOn, switchOf } from '../../analysis/inventory/activation';
import type { HookItem } from '../../analysis/inventory/item';
import type { Definition, Inventory } from '../../analysis/inventory/model';
import { shown } from '../../analysis/rules/shown';
import type { Scope } from '../../hosts/host';
import { filesThatSet } from '../../hosts/switches';
import { Refusal } from '../../platform/errors';
import type { FileChange } from '../../platform/file-change';
import { writeSetting } from '../components/switch-edits';
import { placeFor } from './places';
import { changeSettings } from './settings';

/** Repeats the settings that hold a skill or agent back, so that they reach all who get it where it is `moved`. */
export function carrySwitches(inventory: Inventory, file: Definition, moved: Definition): FileChange[] {
  const restraints = permissionRulesOn({ file }, inventory);
  if (restraints.length > 0)
    return changeSettings(
      inventory,
      placeFor(inventory, file.host, 'settings', moved.place.scope),
      (editor) => {
        for (const setting of restraints) writeSetting(editor, setting);
      },
    );
  const setting = switchOf({ file }, inventory) && offSwitchFor({ file: moved }, inventory);
  return setting?.into
    ? changeSettings(inventory, setting.into, (editor) => writeSetting(editor, setting))
    : [];
}

/** A switch for all hooks cannot go along, since it would hit the others there. */
export function refuseIfMoveEnables(inventory: Inventory, item: HookItem, scope: Scope): void {
  const own = offSwitchFor(item, inventory);
  if (own && filesThatSet(own).length > 0)
    throw new Refusal('Enable this hook first: the setting that switches it off would not follow it.');
  const off = switchOf(item, inventory);
  if (!off || scope === 'local' || off.path === placeFor(inventory, item.file.host, 'settings', scope).path)
    return;
  const where = scope === 'user' ? 'in your other projects' : 'for others who have this project';
  throw new Refusal(
    `${shown(off.path, inventory)} switches ${off.what} off, and after the move the hook would run ${where}.`,
    { file: off.path, line: 1, column: 1 },
  );
}
