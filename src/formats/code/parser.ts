import type { Node, Parser, Tree } from '@vscode/tree-sitter-wasm';
import type { Language } from './language';
import { keepTree, takeTree } from './last-tree';
import { TreeSitter } from './tree-sitter';

/**
 * Tree-sitter reports after each hundred steps, and reads a text in chunks, again and again if it is tangled.
 * Both are counted, and not the time, so that every machine gives up on the same files.
 */
const REPORTS_PER_CHARACTER = 0.05;
const READS_PER_CHUNK = 10;
const CHUNK = 4096;
const SPARE = 100;
/** A last resort: in text that is all errors, the steps themselves get ever slower. */
const MAX_CPU_MS = 5000;

let treeSitter = new TreeSitter();

/** What `read` takes from the text's syntax tree. Nothing, for a text that is too tangled to parse. */
export function withTree<T>(
  language: Pick<Language, 'grammar' | 'distraction'> & {
    /** Set where the next text is likely to be this one after a keystroke. */
    readonly isEdited?: true;
  },
  text: string,
  read: (root: Node) => T,
): T | undefined {
  const parser = treeSitter.parser(language.grammar);
  try {
    const { distraction, isEdited } = language;
    const plain = distraction ? text.replace(distraction, ({ length }) => ' '.repeat(length)) : text;
    const tree = (isEdited && reparse(parser, plain)) ?? parse(parser, plain);
    const result = tree && read(tree.rootNode);
    if (isEdited && tree && !tree.rootNode.hasError) keepTree(parser, plain, tree);
    else tree?.delete();
    return result;
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    // It has run out of memory or stack, and is of no more use.
    treeSitter = new TreeSitter();
    return undefined;
  }
}

/** Whether this place is neither in a comment nor in a string. */
export function isCodeAt(root: Node, index: number): boolean {
  const type = root.descendantForIndex(index, index + 1)?.type ?? '';
  return !/comment|string|heredoc|regex|text$/.test(type);
}

/** Nothing, for a text with errors: how tree-sitter gets past one would depend on the text before. */
function reparse(parser: Parser, text: string): Tree | undefined {
  const old = takeTree(parser, text);
  const tree = old && parse(parser, text, old);
  old?.delete();
  if (!tree?.rootNode.hasError) return tree;
  tree.delete();
  return undefined;
}

function parse(parser: Parser, text: string, old?: Tree): Tree | undefined {
  let reportsLeft = SPARE + text.length * REPORTS_PER_CHARACTER;
  let readsLeft = SPARE + (text.length / CHUNK) * READS_PER_CHUNK;
  const start = process.cpuUsage();
  const notBefore = Date.now() + MAX_CPU_MS;
  const isLate = (): boolean => Date.now() > notBefore && process.cpuUsage(start).user > 1000 * MAX_CPU_MS;
  const tree = parser.parse((index) => (--readsLeft < 0 ? '' : text.slice(index, index + CHUNK)), old, {
    progressCallback: () => --reportsLeft < 0 || readsLeft < 0 || isLate(),
  });
  if (!tree || readsLeft < 0) {
    tree?.delete();
    parser.reset();
    return undefined;
  }
  // The nodes read their text in the same way.
  readsLeft = Infinity;
  return tree;
}
