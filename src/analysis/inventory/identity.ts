// Names a hook, skill or agent by what it is, since its line changes with every edit above it.
import { createHash } from 'node:crypto';
import { itemsOf, membersOf, stringAt, type Tree } from '../../formats/tree';
import { grouped } from '../../platform/grouped';
import { OFF_PREFIX } from './hook-table';
import { hookItemsIn, itemsIn, type Item } from './item';
import type { Hook, Inventory, InventoryFile } from './model';

export interface Identity {
  readonly file: string;
  /** The host that reads the file, and the plugin if the file holds several. */
  readonly reader: string;
  readonly hook?: HookIdentity;
}

/** The handler's parts are hashed, since a command may hold a token. */
export interface HookIdentity extends HookContent {
  /** Its place among the hooks that are just like it, and how many those are. */
  readonly twin: number;
  readonly twins: number;
}

interface HookContent {
  readonly event: string;
  readonly matcher: string;
  readonly command: string;
  readonly timeout: string;
  readonly otherKeys: string;
}

const cache = new WeakMap<InventoryFile, Map<Hook, HookIdentity>>();

export function identityOf({ file, hook }: Item): Identity {
  return { file: file.source.path, reader: readerOf(file), hook: hook && identitiesIn(file).get(hook) };
}

export function keyOf({ file, reader, hook }: Identity): string {
  return hashOf([file, reader, hook && [contentKey(hook), hook.twin]]);
}

export function fileOf({ files }: Inventory, { file, reader }: Identity): InventoryFile | undefined {
  return files.find((each) => each.source.path === file && readerOf(each) === reader);
}

/** A file's hooks as they are now, by which `findItem` can later tell an edited hook from another one. */
export function snapshotOf(file: InventoryFile): HookIdentity[] {
  return [...identitiesIn(file).values()];
}

/** Nothing, if the item is gone or in doubt. With an `earlier` snapshot, it also finds a hook that was edited since. */
export function findItem(
  inventory: Inventory,
  identity: Identity,
  earlier: readonly HookIdentity[] = [],
): Item | undefined {
  const file = fileOf(inventory, identity);
  if (!file) return undefined;
  const wanted = identity.hook;
  if (!wanted) return itemsIn(file).find(({ hook }) => !hook);
  const now = snapshotOf(file);
  const alike = now.filter((each) => contentKey(each) === contentKey(wanted));
  // Once a twin has come or gone, nothing tells which of them was meant.
  const found =
    alike.length === 0
      ? editedInto(wanted, earlier, now)
      : alike.find(({ twin, twins }) => twin === wanted.twin && twins === wanted.twins);
  const hook = found && [...identitiesIn(file).keys()][now.indexOf(found)];
  return hook && { file, hook };
}

/** The one new hook that `wanted` may have become, provided that no other hook may have become it. */
function editedInto(
  wanted: HookIdentity,
  earlier: readonly HookIdentity[],
  now: readonly HookIdentity[],
): HookIdentity | undefined {
  const [gone, added] = [missingFrom(now, earlier), missingFrom(earlier, now)];
  const old = gone.find(({ hook }) => contentKey(hook) === contentKey(wanted));
  const [edited, ...others] = old ? added.filter((each) => mayBecome(old, each)) : [];
  const isSure = edited && others.length === 0 && gone.filter((each) => mayBecome(each, edited)).length === 1;
  return isSure ? edited.hook : undefined;
}

interface Placed {
  readonly hook: HookIdentity;
  /** The nearest hook above it, on its event, that has not changed. */
  readonly after: string | undefined;
}

function missingFrom(others: readonly HookIdentity[], hooks: readonly HookIdentity[]): Placed[] {
  const kept = new Set(others.map(contentKey));
  const lastKept = new Map<string, string>();
  return hooks.flatMap((hook) => {
    if (!kept.has(contentKey(hook))) return { hook, after: lastKept.get(hook.event) };
    lastKept.set(hook.event, contentKey(hook));
    return [];
  });
}

/** A hook with another command is the same one only under the same matcher and in the same place. */
function mayBecome({ hook: a, after }: Placed, { hook: b, after: afterNow }: Placed): boolean {
  const isSame = a.command === b.command || (a.matcher === b.matcher && after === afterNow);
  return isSame && a.event === b.event && a.otherKeys === b.otherKeys;
}

function identitiesIn(file: InventoryFile): Map<Hook, HookIdentity> {
  const known = cache.get(file);
  if (known) return known;
  const contents = new Map(hookItemsIn(file).map(({ hook }) => [hook, contentOf(hook)]));
  const groups = grouped([...contents.values()], (content) => [contentKey(content)]);
  const seen = new Map<string, number>();
  const identities = new Map<Hook, HookIdentity>();
  for (const [hook, content] of contents) {
    const key = contentKey(content);
    const twin = seen.get(key) ?? 0;
    seen.set(key, twin + 1);
    identities.set(hook, { ...content, twin, twins: groups.get(key)?.length ?? 1 });
  }
  cache.set(file, identities);
  return identities;
}

/** It is the same whether the hook is switched on or off. */
function contentOf({ event, nodes, handler, switchedOff }: Hook): HookContent {
  return {
    event: event.key,
    matcher: stringAt(nodes.matcher) ?? '',
    command: hashOf(stringAt(nodes.command)?.slice(switchedOff ? OFF_PREFIX.length : 0)),
    timeout: hashOf(canonical(nodes.timeout)),
    otherKeys: hashOf(canonical(handler, [nodes.matcher, nodes.command, nodes.timeout])),
  };
}

function contentKey({ event, matcher, command, timeout, otherKeys }: HookContent): string {
  return [event, matcher, command, timeout, otherKeys].join('\0');
}

/** A value with its keys sorted. */
function canonical(tree: Tree | undefined, without: readonly (Tree | undefined)[] = []): unknown {
  if (tree?.type === 'scalar') return tree.value;
  if (tree?.type === 'array') return itemsOf(tree).map((item) => canonical(item));
  return membersOf(tree)
    .filter(({ value }) => !without.includes(value))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ key, value }) => [key, canonical(value)]);
}

function readerOf({ host, place }: InventoryFile): string {
  return [host.id, ...(place.within ?? [])].join('\0');
}

function hashOf(value: unknown): string {
  return createHash('sha256')
    .update(JSON.stringify([value]))
    .digest('hex')
    .slice(0, 16);
}
