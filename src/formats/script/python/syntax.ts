import type { Node } from '@vscode/tree-sitter-wasm';
import type { SyntaxProblem } from '../../tree';
import type { Branch } from './tree';

/** The first place that tree-sitter could not parse. */
export function parseError(root: Node): SyntaxProblem {
  let node = root;
  for (let inner: Node | null | undefined = root; inner; inner = node.children.find((each) => each?.hasError))
    node = inner;
  return {
    start: node.startIndex,
    end: Math.max(node.endIndex, node.startIndex + 1),
    message: node.isMissing ? `${node.type} is missing` : 'invalid syntax',
  };
}

/** What tree-sitter lets pass and Python 3 does not. */
export function laxError(node: Branch, text: string): SyntaxProblem | undefined {
  const { start, end, type, children } = node;
  if (type === 'print_statement' && !/^print\s*(>>|\()/.test(text.slice(start, end)))
    return { start, end, message: 'print needs parentheses' };
  if (type === 'block' && children.length === 0)
    return { start: start - 1, end: start, message: 'an indented block must follow' };
  const indentOf = (each: Branch): string =>
    text.slice(text.lastIndexOf('\n', each.start - 1) + 1, each.start);
  const first = type === 'module' ? '' : type === 'block' && children[0] ? indentOf(children[0]) : undefined;
  for (const each of children) {
    const indent = first === undefined ? first : indentOf(each);
    if (indent !== first && /^[ \t]*$/.test(indent ?? ''))
      return { start: each.start, end: each.end, message: 'unexpected indent' };
    const error = laxError(each, text);
    if (error) return error;
  }
  return undefined;
}
