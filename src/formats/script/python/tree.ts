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

/** Those of the last module, by their text. A keystroke leaves all but one as they were. */
let lastStatements = new Map<string, Branch>();

export function copyOfModule(cursor: TreeCursor, text: string): Branch {
  const statements = new Map<string, Branch>();
  const module = copyOf(cursor, cursor.nodeType, null, (_, type) => {
    const start = cursor.startIndex;
    const written = text.slice(start, cursor.endIndex);
    const known = lastStatements.get(written);
    const statement = known ? shifted(known, start - known.start) : copyOf(cursor, type, null);
    statements.set(written, statement);
    return statement;
  });
  lastStatements = statements;
  return module;
}

function shifted({ type, field, start, end, children }: Branch, by: number): Branch {
  return {
    type,
    field,
    start: start + by,
    end: end + by,
    children: children.map((each) => shifted(each, by)),
  };
}

function copyOf(cursor: TreeCursor, type: string, field: string | null, copyChild = copyOf): Branch {
  const children: Branch[] = [];
  if (!LEAVES.has(type) && cursor.gotoFirstChild()) {
    do {
      const [childType, role] = [cursor.nodeType, cursor.currentFieldName];
      if ((role || (/^\w/.test(childType) && cursor.nodeIsNamed)) && !NOISE.has(childType))
        children.push(copyChild(cursor, childType, role));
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
