import type { Parser, Point, Tree } from '@vscode/tree-sitter-wasm';

const lastTrees = new WeakMap<Parser, { readonly text: string; readonly tree: Tree }>();

/** Keeps a tree until the next parse, which then redoes only what differs. Whoever takes it deletes it. */
export function keepTree(parser: Parser, text: string, tree: Tree): void {
  lastTrees.set(parser, { text, tree });
}

/** The tree that was kept, told how `text` differs from its own. */
export function takeTree(parser: Parser, text: string): Tree | undefined {
  const { text: old = '', tree } = lastTrees.get(parser) ?? {};
  lastTrees.delete(parser);
  const shorter = Math.min(old.length, text.length);
  let [start, tail] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (tail < shorter - start && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  const [oldEndIndex, newEndIndex] = [old.length - tail, text.length - tail];
  tree?.edit({
    startIndex: start,
    oldEndIndex,
    newEndIndex,
    startPosition: pointAt(text, start),
    oldEndPosition: pointAt(old, oldEndIndex),
    newEndPosition: pointAt(text, newEndIndex),
  });
  return tree;
}

function pointAt(text: string, offset: number): Point {
  const lines = text.slice(0, offset).split('\n');
  return { row: lines.length - 1, column: lines.at(-1)?.length ?? 0 };
}
