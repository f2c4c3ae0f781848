import { Refusal } from '../base/errors';
import { itemsOf, stringAt, treeAt, type Tree } from '../base/tree';
import type { Place } from '../hosts/host';
import { isLoaded } from '../inventory/fields';
import type { Item } from '../inventory/item';
import type { Definition, Inventory } from '../inventory/model';
import { switchOf } from '../inventory/standing';
import { shown } from '../rules/shown';
import type { FileChange, Fix } from '../rules/rule';
import { flipHook } from './hook-switch';
import { authoringOf, ownPlaces, placeFor } from './places';
import { changeSettings } from './settings';

export function canSwitch(inventory: Inventory, item: Item): boolean {
  if (!item.file.host.authoring) return false;
  if (item.hook) return flipHook(item) !== undefined;
  const { file } = item;
  // The host's switch does not reach a plugin's skills.
  if (file.kind === 'skill' && file.place.plugin) return false;
  return isLoaded(file) && ownPlaces(inventory, file.host, 'settings').length > 0;
}

export function switchOff(inventory: Inventory, item: Item): Fix {
  refuseIfFixed(inventory, item);
  if (item.hook ? item.hook.switchedOff : switchOf(item, inventory))
    throw new Refusal(`Nothing to do: ${nameOf(item)} is already off.`);
  const title = `Disable ${nameOf(item)}`;
  if (item.hook) return { title, changes: [flipHook(item) ?? []].flat() };
  return { title, changes: (item.file.kind === 'skill' ? skillOff : agentOff)(inventory, item.file) };
}

export function switchOn(inventory: Inventory, item: Item): Fix {
  refuseIfFixed(inventory, item);
  const title = `Enable ${nameOf(item)}`;
  if (item.hook?.switchedOff) return { title, changes: [flipHook(item) ?? []].flat() };
  const path = switchOf(item, inventory)?.path;
  if (path === undefined) throw new Refusal(`Nothing to do: ${nameOf(item)} is already on.`);
  if (item.hook) {
    const message = `A setting in ${shown(path, inventory)} switches more than this hook off. Change it there.`;
    throw new Refusal(message, { file: path, line: 1, column: 1 });
  }
  return { title, changes: (item.file.kind === 'skill' ? skillOn : agentOn)(inventory, item.file) };
}

function skillOff(inventory: Inventory, skill: Definition): FileChange[] {
  const { table, off } = skillSwitchOf(skill);
  const own = ownSettings(inventory, skill);
  // An entry in a project's file would overrule the user's, and the local file overrules both.
  const isOverruled = settingsOf(inventory, skill).some(
    ({ place, root }) => place.scope !== 'user' && treeAt(root, table, skill.name),
  );
  const { path } = isOverruled ? placeFor(inventory, skill.host, 'settings', 'local') : own;
  return changeSettings(inventory, path, (editor) => editor.set([table, skill.name], off));
}

function skillOn(inventory: Inventory, skill: Definition): FileChange[] {
  const { table, off } = skillSwitchOf(skill);
  const changes: FileChange[] = [];
  for (const { place, root } of settingsOf(inventory, skill)) {
    const value = stringAt(root, table, skill.name);
    if (value === off)
      changes.push(...changeSettings(inventory, place.path, (editor) => editor.remove([table, skill.name])));
    // This entry now decides, whatever weaker files say.
    else if (value !== undefined) break;
  }
  return changes;
}

function agentOff(inventory: Inventory, agent: Definition): FileChange[] {
  const { list, rules } = authoringOf(agent.host).agentSwitch(agent.name);
  return changeSettings(inventory, ownSettings(inventory, agent).path, (editor) =>
    editor.append(list, rules[0]),
  );
}

function agentOn(inventory: Inventory, agent: Definition): FileChange[] {
  const { list, rules } = authoringOf(agent.host).agentSwitch(agent.name);
  return settingsOf(inventory, agent).flatMap(({ place, root }) => {
    const indexes = itemsOf(treeAt(root, ...list)).flatMap((rule, index) =>
      rules.includes(stringAt(rule) ?? '') ? index : [],
    );
    if (indexes.length === 0) return [];
    return changeSettings(inventory, place.path, (editor) => {
      for (const index of indexes.toReversed()) editor.remove([...list, index]);
    });
  });
}

/** A switch is one person's choice, so it never goes into the file that the project shares. */
function ownSettings(inventory: Inventory, { host, place }: Definition): Place {
  return placeFor(inventory, host, 'settings', place.scope === 'user' ? 'user' : 'local');
}

/** From the strongest to the weakest. */
function settingsOf(inventory: Inventory, { host }: Definition): { place: Place; root: Tree | undefined }[] {
  return ownPlaces(inventory, host, 'settings').flatMap((place) =>
    inventory.files.flatMap((file) => (file.kind === 'settings' && file.place === place ? file : [])),
  );
}

function skillSwitchOf({ host }: Definition): { table: string; off: string } {
  const { skillSwitch } = host.wiring;
  if (!skillSwitch) throw new Refusal(`${host.title} has no switch for skills.`);
  return skillSwitch;
}

function refuseIfFixed(inventory: Inventory, item: Item): void {
  if (!canSwitch(inventory, item)) throw new Refusal(`There is no safe switch for ${nameOf(item)}.`);
}

function nameOf(item: Item): string {
  return item.hook ? `this ${item.hook.event.key} hook` : `the ${item.file.kind} ${item.file.name}`;
}
