import type { Span } from './text';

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

/** Of members with the same key only the last counts, as in `JSON.parse`. */
export function membersOf(tree: Tree | undefined): Member[] {
  return tree?.type === 'object'
    ? [...new Map(tree.members.map((member) => [member.key, member])).values()]
    : [];
}

export function itemsOf(tree: Tree | undefined): readonly Tree[] {
  return tree?.type === 'array' ? tree.items : [];
}

export function memberOf(tree: Tree | undefined, key: string): Member | undefined {
  return tree?.type === 'object' ? tree.members.findLast((member) => member.key === key) : undefined;
}

export type TreePath = readonly (string | number)[];

export function treeAt(tree: Tree | undefined, ...path: TreePath): Tree | undefined {
  return path.reduce<Tree | undefined>(
    (parent, step) => (typeof step === 'number' ? itemsOf(parent)[step] : memberOf(parent, step)?.value),
    tree,
  );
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
