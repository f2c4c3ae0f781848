// What keeps a hook from running whatever happens, and what makes one fail that does run.
import { projectRelative } from '../../platform/paths';
import { locate } from '../../platform/text';
import { shadowedBy } from '../inventory/definitions';
import { fieldsOf, isFork, isLoaded } from '../inventory/fields';
import type { HookItem, Item } from '../inventory/item';
import type { Definition, Inventory, InventoryFile } from '../inventory/model';
import { awaitsTrust, stepToApprove, switchOf } from '../inventory/activation';
import { errorsIn } from '../rules/check';
import { isManifest } from '../rules/hooks/support/table';
import type { Finding } from '../rules/rule';
import { placeOf } from './hook';

/** The rules whose errors mean that the host never starts a hook. */
const DROPPING_RULES = [
  'settings-syntax',
  'settings-value',
  'hook-misplaced',
  'hook-shape',
  'hook-event',
  'hook-type',
  'hook-condition',
];

const manifests = new WeakMap<Inventory, InventoryFile[]>();
const errorsByFile = new WeakMap<InventoryFile, Finding[]>();

/** Why the host never runs this hook, in a sentence. */
export function obstacleTo(item: HookItem, inventory: Inventory): string | undefined {
  const { file, hook } = item;
  if (hook.switchedOff) return 'It is switched off.';
  if (hook.hiddenIn)
    return `"${hook.hiddenIn.key}" is there twice, and ${file.host.title} reads only the last.`;
  const dropping =
    manifestError(file, inventory) ??
    droppingErrors(file, inventory).find(({ hooks }) => hooks?.includes(hook) ?? true);
  return (
    switchedOff(item, inventory) ??
    (dropping &&
      `${dropping.message} (${placeOf(locate(dropping.file.source, dropping.span.start), inventory.project)})`) ??
    (file.kind === 'settings' ? undefined : (whyUnused(file, inventory) ?? whyHooksIdle(file, inventory))) ??
    unapproved(item, inventory)
  );
}

/** Why the host does not offer this skill or agent at all. */
export function whyUnused(file: Definition, inventory: Inventory): string | undefined {
  const { host, kind, name } = file;
  if (!isLoaded(file) || manifestError(file, inventory) || (kind === 'agent' && isDropped(file, inventory)))
    return `${host.title} does not load the ${kind} ${name}.`;
  const winner = shadowedBy(file, inventory)?.source.path;
  if (winner) return `${host.title} takes ${projectRelative(inventory.project, winner)} as ${name} instead.`;
  return switchedOff({ file }, inventory) ?? unapproved({ file }, inventory);
}

export function isDropped(file: InventoryFile, inventory: Inventory): boolean {
  return droppingErrors(file, inventory).some(({ hooks }) => !hooks);
}

/** The error in a hook that the host does start. */
export function faultIn({ file, hook }: HookItem, inventory: Inventory): string | undefined {
  return knownErrorsIn(file, inventory).find(({ hooks }) => hooks?.includes(hook))?.message;
}

function whyHooksIdle(file: Definition, inventory: Inventory): string | undefined {
  const { host, kind, place } = file;
  if (!fieldsOf(file)) return `${host.title} cannot read the frontmatter that holds it.`;
  if (isFork(file)) return "A forked skill's hooks never fire. Move it to the skill's agent.";
  if (kind !== 'agent') return undefined;
  if (place.plugin) return `${host.title} ignores the hooks of a plugin's agent.`;
  return place.scope === 'project' && !inventory.setups.get(host)?.trusted
    ? `A project agent's hooks fire only once this folder is trusted in ${host.title}.`
    : undefined;
}

function switchedOff(item: Item, inventory: Inventory): string | undefined {
  const off = switchOf(item, inventory);
  return off && `${projectRelative(inventory.project, off.path)} switches ${off.what} off.`;
}

function unapproved(item: Item, inventory: Inventory): string | undefined {
  const { title } = item.file.host;
  return awaitsTrust(item, inventory)
    ? `${title} leaves it out until this folder is trusted.`
    : stepToApprove(item, inventory);
}

/** The fault for which the host drops the whole plugin that brings this file. */
export function manifestError(
  { place: { plugin } }: InventoryFile,
  inventory: Inventory,
): Finding | undefined {
  const manifest = plugin && manifestsOf(inventory).find(({ place }) => place.plugin === plugin);
  return (
    manifest &&
    knownErrorsIn(manifest, inventory).find(({ rule }) =>
      ['settings-syntax', 'plugin-manifest'].includes(rule),
    )
  );
}

function manifestsOf(inventory: Inventory): InventoryFile[] {
  const found = manifests.get(inventory) ?? inventory.files.filter(isManifest);
  manifests.set(inventory, found);
  return found;
}

function droppingErrors(file: InventoryFile, inventory: Inventory): Finding[] {
  return knownErrorsIn(file, inventory).filter(
    ({ rule, hooks }) => DROPPING_RULES.includes(rule) || (rule === 'duplicate-key' && !hooks),
  );
}

/** Each scan makes its own files, so a file's errors never go stale. */
function knownErrorsIn(file: InventoryFile, inventory: Inventory): Finding[] {
  const errors = errorsByFile.get(file) ?? errorsIn(file, inventory);
  errorsByFile.set(file, errors);
  return errors;
}
