import { forHostsInUse, offSwitchFor, switchOf } from '../../analysis/inventory/activation';
import { isLoaded } from '../../analysis/inventory/fields';
import type { Item } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import type { Fix } from '../../analysis/rules/rule';
import { shown } from '../../analysis/rules/shown';
import { filesThatSet, valueIn, type LoadedSettings, type OffSwitch } from '../../hosts/switches';
import { Refusal } from '../../platform/errors';
import type { FileChange } from '../../platform/file-change';
import { removeSetting, writeSetting } from '../components/switch-edits';
import { toggleHook } from './hook-switch';
import { changeSettings } from './settings';

export function canSwitch(inventory: Inventory, item: Item): boolean {
  return item.hook ? toggleHook(item) !== undefined : switchable(inventory, item).length > 0;
}

export function switchOff(inventory: Inventory, item: Item): Fix {
  refuseIfFixed(inventory, item);
  const changes = switchable(inventory, item).flatMap((each) => {
    if (each.hook) return each.hook.switchedOff ? [] : (toggleHook(each) ?? []);
    const setting = offSwitchFor(each, inventory);
    return setting?.into && !switchOf(each, inventory) ? write(inventory, setting, setting.into) : [];
  });
  if (changes.length === 0) throw new Refusal(`Nothing to do: ${nameOf(item)} is already off.`);
  return { title: `Disable ${nameOf(item)}`, changes };
}

export function switchOn(inventory: Inventory, item: Item): Fix {
  refuseIfFixed(inventory, item);
  const title = `Enable ${nameOf(item)}`;
  if (item.hook?.switchedOff) return { title, changes: [toggleHook(item) ?? []].flat() };
  const stillOff = switchable(inventory, item).filter((each) => switchOf(each, inventory));
  const changes = stillOff.flatMap((each) => {
    const setting = offSwitchFor(each, inventory);
    return setting ? takeOut(inventory, setting) : [];
  });
  if (changes.length > 0) return { title, changes };
  const path = stillOff[0] && switchOf(stillOff[0], inventory)?.path;
  if (path === undefined) throw new Refusal(`Nothing to do: ${nameOf(item)} is already on.`);
  const what = item.hook ? 'hook' : item.file.kind;
  const message = `A setting in ${shown(path, inventory)} switches more than this ${what} off. Change it there.`;
  throw new Refusal(message, { file: path, line: 1, column: 1 });
}

/** The item as each host sees it that has a switch for it. */
function switchable(inventory: Inventory, item: Item): Item[] {
  return forHostsInUse(item, inventory).filter(
    (each) => each.hook !== undefined || (isLoaded(each.file) && offSwitchFor(each, inventory)?.into),
  );
}

function write(inventory: Inventory, setting: OffSwitch, into: LoadedSettings): FileChange[] {
  const { files, path, isItem } = setting;
  // A stronger file's key would overrule it, and the strongest overrules both.
  const isOverruled =
    !isItem && files.slice(0, files.indexOf(into)).some((file) => valueIn(file, path) !== undefined);
  return changeSettings(
    inventory,
    (isOverruled && files.find(({ scope }) => scope !== 'managed')) || into,
    (editor) => writeSetting(editor, setting),
  );
}

function takeOut(inventory: Inventory, setting: OffSwitch): FileChange[] {
  return filesThatSet(setting)
    .filter(({ scope }) => scope !== 'managed')
    .flatMap((file) => changeSettings(inventory, file, (editor) => removeSetting(editor, setting)));
}

function refuseIfFixed(inventory: Inventory, item: Item): void {
  if (!canSwitch(inventory, item)) throw new Refusal(`There is no safe switch for ${nameOf(item)}.`);
}

function nameOf(item: Item): string {
  return item.hook ? `this ${item.hook.event.key} hook` : `the ${item.file.kind} ${item.file.name}`;
}
