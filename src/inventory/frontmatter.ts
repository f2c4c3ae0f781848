import { isMap, isScalar, isSeq, parseDocument, type Node } from 'yaml';
import type { Span } from '../base/text';
import type { Parsed, ScalarTree, Tree } from '../base/tree';

export interface Frontmatter extends Parsed {
  /** From the opening `---` to the end of the closing one. Unset if the file has no frontmatter. */
  readonly block?: Span;
}

export function parseFrontmatter(text: string): Frontmatter {
  const match = /^(---[ \t]*\r?\n)([^]*?)^---/m.exec(text);
  if (match?.index !== 0) return { root: undefined };
  const [block, opening = '', yaml = ''] = match;
  const { contents } = parseDocument(yaml, { uniqueKeys: false });
  return { block: { start: 0, end: block.length }, root: toTree(contents, opening.length) };
}

function toTree(node: unknown, offset: number): Tree {
  const [start = 0, end = 0] = (node as Node | null)?.range ?? [];
  const span = { start: start + offset, end: end + offset };
  if (isSeq(node)) return { type: 'array', ...span, items: node.items.map((item) => toTree(item, offset)) };
  if (!isMap(node))
    return { type: 'scalar', ...span, value: isScalar(node) ? (node.value as ScalarTree['value']) : null };
  const members = node.items.map(({ key, value }) => ({
    key: String(key),
    keySpan: toTree(key, offset),
    value: toTree(value, offset),
  }));
  return { type: 'object', ...span, members };
}
