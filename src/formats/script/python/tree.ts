import type { TreeCursor } from '@vscode/tree-sitter-wasm';
import type { Span } from '../../../platform/text';

/** A plain copy of a syntax tree. Each look at tree-sitter's own nodes is a call into WebAssembly. */
export interface Branch extends Span {
  readonly type: string;
  /** Its role in its parent. */
  readonly field: string | null;
  /** Without comments, and without punctuation and keywords that have no role. */
  readonly children: readonly Branch[];
}

const LEAVES = new Set(['identifier', 'string_content', 'string_start', 'integer', 'type']);
const NOISE = new Set(['comment', 'line_continuation', 'string_end']);

export function copyOf(cursor: TreeCursor, type = cursor.nodeType, field: string | null = null): Branch {
  const children: Branch[] = [];
  if (!LEAVES.has(type) && cursor.gotoFirstChild()) {
    do {
      const [childType, role] = [cursor.nodeType, cursor.currentFieldName];
      if ((role || (/^\w/.test(childType) && cursor.nodeIsNamed)) && !NOISE.has(childType))
        children.push(copyOf(cursor, childType, role));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return { type, field, start: cursor.startIndex, end: cursor.endIndex, children };
}

export function child(node: Branch | undefined, field: string): Branch | undefined {
  return node?.children.find((each) => each.field === field);
}

export function childrenIn(node: Branch, field: string): Branch[] {
  return node.children.filter((each) => each.field === field);
}
