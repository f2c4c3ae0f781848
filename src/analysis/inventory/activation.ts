// What a host's own settings say about a hook, skill or agent.
import { dirname, join } from 'node:path';
import { plainValue, treeAt } from '../../formats/tree';
import { parseYaml, MAX_YAML_LENGTH } from '../../formats/yaml-tree';
import { isInProject, orDefaultHost } from '../../hosts';
import type { ItemRef, Host, Scope } from '../../hosts/host';
import { refToHook } from '../../hosts/placeholder';
import { ownSwitch, switchedOffBy, type OffSwitch, type Setting } from '../../hosts/switches';
import { findProgram } from '../../platform/programs';
import { isOn } from './fields';
import type { Item } from './item';
import type { Definition, Inventory } from './model';
import { itemReadings } from './readers';

export interface Switch {
  /** The settings file. */
  readonly path: string;
  /** The setting in it. */
  readonly key: string;
  /** What it switches off, such as "all hooks". */
  readonly what: string;
  readonly staysListed?: true;
}

/** The setting that has this off. A hook also goes off with the skill or agent that holds it. */
export function switchOf(item: Item, inventory: Inventory): Switch | undefined {
  const { file, hook } = item;
  const offBy = (ref: ItemRef, what: string): Switch | undefined => {
    const off = switchedOffBy(inventory.setups.get(file.host), ref);
    return off && { ...off, what };
  };
  const ref = refOf(item);
  return (
    (hook && (offBy({ ...ref, hook: undefined }, 'all hooks') ?? offBy(ref, 'this hook'))) ??
    (file.kind === 'settings' ? undefined : offBy(refOf({ file }), `the ${file.kind} ${file.name}`))
  );
}

export function offSwitchFor(item: Item, { setups }: Inventory): OffSwitch | undefined {
  return ownSwitch(setups.get(item.file.host), refOf(item));
}

export function permissionRulesOn(item: Item, { setups }: Inventory): Setting[] {
  return setups.get(item.file.host)?.restraintsOn?.(refOf(item)) ?? [];
}

/** The item as each host reads it. Of two that share a folder, one that has no folder of its own here is not in use. */
export function forHostsInUse(item: Item, inventory: Inventory): Item[] {
  const readings = itemReadings(item, inventory);
  if (readings.length < 2) return [item];
  const inUse = readings.filter(({ file }) => isSetUp(file.host, inventory));
  return inUse.length > 0 ? inUse : readings;
}

/** Whether the project, the one around it or the user has a folder of this host's own, or a plugin is made for it. */
export function isSetUp(host: Host, inventory: Inventory): boolean {
  const { outerProject, disk } = inventory;
  return (
    inventory.setups.get(host)?.isDeclared === true ||
    (['project', 'user'] as const).some((scope) => hasSettingsFolder(host, scope, inventory)) ||
    (outerProject !== undefined && isInProject(host, outerProject, disk))
  );
}

/**
 * Whether this user has other hosts, but neither the program nor the settings of this one. A teammate's host
 * then waits for nobody here. Where no host shows, as with an editor's short PATH, each counts.
 */
export function isOnlyOthersHost(host: Host, inventory: Inventory): boolean {
  const isHere = (each: Host): boolean => userHas(each, inventory);
  return !isHere(host) && [...inventory.setups.keys()].some(isHere);
}

/** The hosts that the project has, and then those that only the user has. */
export function hostsInUse(inventory: Inventory): readonly Host[] {
  const all = [...inventory.setups.keys()];
  const found = new Set([
    ...all.filter((host) => hasSettingsFolder(host, 'project', inventory)),
    ...all.filter((host) => userHas(host, inventory)),
  ]);
  // A skill in a folder that hosts share is the weakest sign.
  const readers = all.filter((host) => inventory.files.some((file) => file.host === host));
  return orDefaultHost(found.size > 0 ? [...found] : readers);
}

/** The hosts that the project has, whoever works on it. Where it has none, those that the user has. */
export function hostsOfProject(inventory: Inventory): readonly Host[] {
  const own = [...inventory.setups.keys()].filter((host) => hasSettingsFolder(host, 'project', inventory));
  return own.length > 0 ? own : hostsInUse(inventory);
}

export function userHas(host: Host, inventory: Inventory): boolean {
  return (
    findProgram(host.id, inventory.environment, inventory.disk) !== undefined ||
    hasSettingsFolder(host, 'user', inventory)
  );
}

function hasSettingsFolder(host: Host, scope: Scope, { setups, project, disk }: Inventory): boolean {
  if (scope === 'project' && host.isUsedIn) return host.isUsedIn(project, disk);
  return (setups.get(host)?.places ?? []).some(
    (place) => place.kind === 'settings' && place.scope === scope && disk.isFolder(dirname(place.path)),
  );
}

/** What the user must do before the host takes this, if anything. */
export function stepToApprove(item: Item, { setups }: Inventory): string | undefined {
  return setups.get(item.file.host)?.awaitsApproval?.(refOf(item));
}

export function awaitsTrust(item: Item, { setups }: Inventory): boolean {
  return setups.get(item.file.host)?.awaitsTrust?.(refOf(item)) ?? false;
}

/** Whether the host hides this skill from the model. */
export function isUserOnly(skill: Definition, { disk }: Pick<Inventory, 'disk'>): boolean {
  const { userOnly } = skill.host.definitionFacts;
  if (!userOnly || 'key' in userOnly) return userOnly !== undefined && isOn(skill, userOnly.key);
  const text = disk.readText(join(dirname(skill.source.path), userOnly.file))?.text;
  if (!text || text.length > MAX_YAML_LENGTH) return false;
  return plainValue(treeAt(parseYaml({ text, origin: (offset) => offset }).root, ...userOnly.path)) === false;
}

function refOf({ file, hook }: Item): ItemRef {
  const { source, place } = file;
  const { scope } = place;
  return hook
    ? { ...refToHook({ source, scope }, hook), place }
    : { kind: file.kind, name: file.name, scope, source, place };
}
