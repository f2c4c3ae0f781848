import { grouped } from '../platform/grouped';
import type { Span } from '../platform/text';

/** A value of a JSON or YAML document, with where it stands. One shape lets one reader serve both. */
export type Tree = ObjectTree | ArrayTree | ScalarTree;

export interface ObjectTree extends Span {
  readonly type: 'object';
  readonly members: readonly Member[];
}

export interface ArrayTree extends Span {
  readonly type: 'array';
  readonly items: readonly Tree[];
}

export interface ScalarTree extends Span {
  readonly type: 'scalar';
  readonly value: string | number | boolean | null;
}

export interface Member {
  readonly key: string;
  readonly keySpan: Span;
  readonly value: Tree;
}

export interface SyntaxProblem extends Span {
  readonly message: string;
}

/** What a parser could read, together with the first thing that it could not. */
export interface Parsed {
  readonly root: Tree | undefined;
  readonly problem?: SyntaxProblem;
}

export const MAX_NESTING = 100;
const MAX_VERSIONS = 20;

/** Of members with the same key only the last counts, as in `JSON.parse`. */
export function membersOf(tree: Tree | undefined): Member[] {
  const byKey = new Map<string, Member>();
  if (tree?.type === 'object') for (const member of tree.members) byKey.set(member.key, member);
  return [...byKey.values()];
}

/** Each value that is written under `key`. All but the last are ignored. */
export function allAt(tree: Tree | undefined, key: string): Member[] {
  return tree?.type === 'object' ? tree.members.filter((member) => member.key === key) : [];
}

/** The members that a later one with the same key hides. */
export function hiddenIn(tree: Tree | undefined): Member[] {
  const heeded = new Set(membersOf(tree));
  return tree?.type === 'object' ? tree.members.filter((member) => !heeded.has(member)) : [];
}

/** The objects that have run together in one: the first has the first of each key, and so on. A lone key is in all. */
export function versionsOf(tree: Tree): ObjectTree[] {
  if (tree.type !== 'object') return [];
  const byKey = [...grouped(tree.members, ({ key }) => [key]).values()];
  const length = Math.min(
    MAX_VERSIONS,
    byKey.reduce((most, each) => Math.max(most, each.length), 0),
  );
  return Array.from({ length }, (_, nth) => ({
    ...tree,
    members: byKey.flatMap((each) => each[nth] ?? each.at(-1) ?? []),
  }));
}

/** `tree` and every value below it, hidden ones too. */
export function treesIn(tree: Tree | undefined): Tree[] {
  if (!tree) return [];
  const children = tree.type === 'object' ? tree.members.map(({ value }) => value) : itemsOf(tree);
  return [tree, ...children.flatMap(treesIn)];
}

export function itemsOf(tree: Tree | undefined): readonly Tree[] {
  return tree?.type === 'array' ? tree.items : [];
}

export function memberOf(tree: Tree | undefined, key: string): Member | undefined {
  if (tree?.type !== 'object') return undefined;
  // A loop, since nothing is called more often, and `findLast` is slow.
  for (let index = tree.members.length - 1; index >= 0; index--)
    if (tree.members[index]?.key === key) return tree.members[index];
  return undefined;
}

/** In brackets, as all JSON is. YAML also has blocks. */
export function isFlow(text: string, { start }: Tree): boolean {
  return /[[{]/.test(text.charAt(start));
}

export type TreePath = readonly (string | number)[];

export function treeAt(tree: Tree | undefined, ...path: TreePath): Tree | undefined {
  let found = tree;
  for (const step of path)
    found = typeof step === 'number' ? itemsOf(found)[step] : memberOf(found, step)?.value;
  return found;
}

export function stringAt(tree: Tree | undefined, ...path: TreePath): string | undefined {
  const found = treeAt(tree, ...path);
  return found?.type === 'scalar' && typeof found.value === 'string' ? found.value : undefined;
}

export function plainValue(tree: Tree | undefined): unknown {
  if (tree?.type === 'object')
    return Object.fromEntries(tree.members.map(({ key, value }) => [key, plainValue(value)]));
  return tree?.type === 'array' ? tree.items.map(plainValue) : tree?.value;
}
