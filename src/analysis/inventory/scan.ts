import type { Shell } from '../../formats/shell/model';
import { memberOf, stringAt, treeAt, type Tree } from '../../formats/tree';
import { HOSTS } from '../../hosts';
import { NO_HOME, type Host, type ConfigSource, type ProjectContext } from '../../hosts/host';
import { parseSettings } from '../../hosts/settings-format';
import type { Disk, Unreadable } from '../../platform/disk';
import { HOOKS_FOLDER } from '../../platform/layout';
import type { TextFile } from '../../platform/text-file';
import { discover, type Candidate } from './discover';
import { hooksIn } from './hook-table';
import type { Hook, Inventory, InventoryFile } from './model';
import { modsIn } from './mods';
import { keysOf } from './reading';
import { shellFor } from './shell-for';

/** Finds and parses every hook, skill and agent that a host would read for this project. */
export function scan(context: ProjectContext): Inventory {
  return scanSetups(context, surveyAll(context));
}

export function surveyAll(context: ProjectContext): Inventory['setups'] {
  return new Map(Object.values(HOSTS).map((host) => [host, host.survey(context)]));
}

/** Parses what `find` finds in each place of these setups. */
export function scanSetups(
  context: ProjectContext,
  setups: Inventory['setups'],
  find: (disk: Disk, place: ConfigSource, host: Host) => Candidate[] = discover,
): Inventory {
  const files: InventoryFile[] = [];
  const unreadable: (Unreadable & { place: ConfigSource })[] = [];
  for (const [host, { places }] of setups) {
    const candidates = places.flatMap((place) => find(context.disk, place, host));
    for (const candidate of new Map(candidates.map((each) => [identityOf(each), each])).values()) {
      const content = candidate.brokenLink ?? context.disk.read(candidate.path);
      if (content && 'text' in content) files.push(parseFile(context, host, candidate, content));
      else if (content) unreadable.push({ ...content, place: candidate.place });
    }
  }
  return { ...context, files: withoutOthersCopies(files), unreadable, setups };
}

/** People keep a copy of a skill or agent for each host. A host that has its own never gets to another's. */
function withoutOthersCopies(files: readonly InventoryFile[]): InventoryFile[] {
  if (!files.some(({ place }) => place.isBorrowed)) return [...files];
  const seen = new Map<string, ConfigSource>();
  return files.filter((file) => {
    if (file.kind === 'settings') return true;
    const key = [file.host.id, file.kind, file.place.scope, file.name].join('\0');
    if (!seen.has(key)) seen.set(key, file.place);
    return !file.place.isBorrowed || seen.get(key) === file.place;
  });
}

/** One file may hold the hooks of several plugins. */
function identityOf({ path, place }: Candidate): string {
  return place.within ? [path, ...place.within].join('\0') : path;
}

export function parseFile(
  context: ProjectContext,
  host: Host,
  candidate: Candidate,
  source: TextFile,
): InventoryFile {
  const { place, misplaced } = candidate;
  const shellHere = (): Shell => withoutUnknownHome(shellFor(context, host, candidate));
  if (place.kind === 'settings' || place.kind === 'hooks') {
    const shell = shellHere();
    const parsed = parseSettings(source, place.format.syntax);
    const { within = [], replacedEvents = [] } = place;
    const inner = treeAt(parsed.root, ...within);
    const root = inner && place.isTable ? holding(inner) : inner;
    const { hooks: all, hiddenHooks } = hooksIn(
      source.text,
      place.format.holds ? undefined : root,
      shell,
      host,
    );
    const hooks = all.filter(
      (hook) => !replacedEvents.includes(hook.event.key) && !(place.isBorrowed && isOnlyForOwner(hook, host)),
    );
    const mods = place.format.mods && modsIn(context.disk, source.path, root, place.format.mods, shell);
    return { kind: 'settings', host, place, source, ...parsed, root, hooks, hiddenHooks, mods };
  }
  const kind = place.kind === 'agents' ? 'agent' : 'skill';
  const { syntax, keys, isNamedByKey } = host.definitionFacts[kind];
  const frontmatter = keysOf(source, syntax);
  const written = isNamedByKey && !misplaced ? stringAt(frontmatter.root, 'name')?.trim() : undefined;
  const own = written || candidate.name;
  const name = place.plugin
    ? (host.definitionFacts.nameInPlugin?.(place.plugin.name, own) ??
      `${place.plugin.name}:${candidate.name}`)
    : own;
  const { hooks: all, hiddenHooks } =
    keys.has('hooks') && memberOf(frontmatter.root, 'hooks')
      ? hooksIn(source.text, frontmatter.root, shellHere(), host)
      : { hooks: [], hiddenHooks: [] };
  const hooks = all.filter((hook) => !(place.isBorrowed && isTackles(hook)));
  return { kind, host, place, source, name, frontmatter, misplaced, hooks, hiddenHooks };
}

function holding(table: Tree): Tree {
  const span = { start: table.start, end: table.end };
  return { ...span, type: 'object', members: [{ key: 'hooks', keySpan: span, value: table }] };
}

/** In another host's file: a hook on an event that this one lacks, or one of Tackle's, which does nothing here. */
function isOnlyForOwner(hook: Hook, { hookFacts }: Host): boolean {
  return !hookFacts.events.has(hook.event.key) || isTackles(hook);
}

function isTackles({ command }: Hook): boolean {
  return Boolean(command?.includes(HOOKS_FOLDER));
}

/** With the user left out, a path that starts with `~` is as unknown as one that starts with any variable. */
function withoutUnknownHome(shell: Shell): Shell {
  const { HOME, ...variables } = shell.variables;
  return HOME === NO_HOME ? { ...shell, variables } : shell;
}
