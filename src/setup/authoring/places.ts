import { basename, dirname, join } from 'node:path';
import { SKILL_FILE } from '../../analysis/inventory/candidates';
import type { Definition, Inventory } from '../../analysis/inventory/model';
import { quotedPath } from '../../analysis/rules/hooks/support/launches';
import type { Host, ConfigSource, Scope } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import { isInside, projectRelative } from '../../platform/paths';
import { singleQuoted } from '../../platform/text';

/** The places that a user writes to, from the strongest to the weakest. A plugin's and another host's are not among them. */
export function ownPlaces({ setups }: Inventory, host: Host, kind: ConfigSource['kind']): ConfigSource[] {
  return (setups.get(host)?.places ?? []).filter(
    (place) => place.kind === kind && !place.plugin && !place.isBorrowed,
  );
}

export function placeFor(
  inventory: Inventory,
  host: Host,
  kind: ConfigSource['kind'],
  scope: Scope,
): ConfigSource {
  const all = ownPlaces(inventory, host, kind).filter((each) => each.scope === scope);
  // A worktree or a subfolder also reads files of the repository's root.
  const place = all.find(({ path }) => isInside(inventory.project, path)) ?? all[0];
  if (!place) throw new Refusal(`${host.title} has no ${scope} ${kind} here.`);
  return place;
}

/** The scopes in which a host has this kind of place, the shared one first. */
export function scopesFor(inventory: Inventory, host: Host, kind: ConfigSource['kind']): Scope[] {
  const places = ownPlaces(inventory, host, kind);
  return (['project', 'local', 'user'] as const).filter((scope) =>
    places.some((place) => place.scope === scope),
  );
}

/** Hook scripts are kept beside the settings file that runs them. */
export function scriptsFolder(inventory: Inventory, host: Host, scope: Scope): string {
  const folder = dirname(placeFor(inventory, host, 'settings', scope).path);
  return join(folder, basename(folder) === 'hooks' ? 'scripts' : 'hooks');
}

/** Where a skill's folder or an agent's file goes. */
export function definitionPath({ kind, path, layout }: ConfigSource, name: string): string {
  return join(path, kind === 'skills' ? name : name + (layout?.ending ?? `${layout?.suffix ?? ''}.md`));
}

/** A skill's own folder. Nothing, for a command or an agent, which is one file. */
export function skillFolderOf({ kind, source: { path }, place }: Definition): string | undefined {
  const hasFolder = kind === 'skill' && basename(path) === SKILL_FILE && dirname(path) !== place.path;
  return hasFolder ? dirname(path) : undefined;
}

/** The file of the host's skill or agent with this name, in any scope. */
export function pathOfNamesake(
  { files }: Inventory,
  host: Host,
  kind: Definition['kind'],
  name: string,
): string | undefined {
  return files.find((file) => file.host === host && file.kind === kind && file.name === name)?.source.path;
}

/** Whether anything has this name, even a link that leads nowhere. */
export function isOccupied({ disk }: Inventory, path: string): boolean {
  return (
    disk.stat(path) !== undefined ||
    disk.list(dirname(path)).some((name) => join(dirname(path), name) === path)
  );
}

/** One shell word that names `path` for a hook of this scope, wherever it runs. */
export function shellWordFor(inventory: Inventory, host: Host, scope: Scope, path: string): string {
  const { project, environment } = inventory;
  const { projectWord, portableProjectWord = projectWord } = host.hookFacts.variables;
  const { folder, word } = host.authoring?.scriptBase?.(inventory) ?? {
    folder: project,
    word: environment.platform === 'win32' ? portableProjectWord : projectWord,
  };
  if (scope !== 'user' && isInside(folder, path)) return quotedPath(word, projectRelative(folder, path));
  if (isInside(environment.home, path)) return quotedPath('$HOME', projectRelative(environment.home, path));
  return singleQuoted(path);
}
