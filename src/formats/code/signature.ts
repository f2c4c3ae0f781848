import type { Node } from '@vscode/tree-sitter-wasm';
import { clip, oneLine } from '../../platform/text';

const MAX_LENGTH = 200;
const MAX_MODIFIERS_LENGTH = 100;

/** A definition up to its body, or else its first line, on one line and without comments. */
export function signatureOf(text: string, node: Node, name: Node, body: Node | undefined): string {
  const { column } = name.startPosition;
  // The name's line has the `export const` or `type` that the node itself may lack.
  const lineStart = name.startIndex - column;
  const before =
    column < MAX_MODIFIERS_LENGTH ? text.slice(lineStart, Math.max(lineStart, node.startIndex)) : ';';
  const start = /^[\w\s]*$/.test(before)
    ? lineStart
    : Math.max(node.startIndex, name.startIndex - MAX_MODIFIERS_LENGTH);
  const head = text.slice(start, Math.min(body?.startIndex ?? node.endIndex, start + 4 * MAX_LENGTH));
  const code = (body ? head : (head.split('\n', 1)[0] ?? '')).replace(/\s(?:\/\/|# ).*|\/\*.*?\*\//g, '');
  return clip(
    oneLine(code)
      .replace(/\( /g, '(')
      .replace(/,? \)/g, ')')
      .replace(/ ?(?:=>|[={:;])$/, ''),
    MAX_LENGTH,
  );
}
