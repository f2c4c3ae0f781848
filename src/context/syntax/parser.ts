import type { Node, Parser } from '@vscode/tree-sitter-wasm';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DIST } from '../dist';
import type { Language } from './language';

type TreeSitter = typeof import('@vscode/tree-sitter-wasm');

/** Tree-sitter reports after each hundred steps. Steps are counted, not time, so every machine gives up alike. */
const REPORTS_PER_CHARACTER = 0.05;
const SPARE_REPORTS = 100;

let treeSitter: Promise<TreeSitter> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** What `read` takes from the text's syntax tree. Nothing, for a text that is too tangled to parse. */
export async function withTree<T>(
  { grammar }: Language,
  text: string,
  read: (root: Node) => T,
): Promise<T | undefined> {
  const loading = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  let reportsLeft = SPARE_REPORTS + text.length * REPORTS_PER_CHARACTER;
  const tree = parser.parse(text, null, { progressCallback: () => --reportsLeft < 0 });
  if (!tree) {
    parser.reset();
    return undefined;
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

/** Whether this place is neither in a comment nor in a string. */
export function isCodeAt(root: Node, index: number): boolean {
  const type = root.descendantForIndex(index, index + 1)?.type ?? '';
  return !/comment|string|heredoc|regex|text$/.test(type);
}

async function loadParser(grammar: string): Promise<Parser> {
  const { Language, Parser } = await (treeSitter ??= loadTreeSitter());
  return new Parser().setLanguage(await Language.load(wasm(`tree-sitter-${grammar}`)));
}

async function loadTreeSitter(): Promise<TreeSitter> {
  const library = ((await import('@vscode/tree-sitter-wasm')) as unknown as { default: TreeSitter }).default;
  const options = { wasmBinary: wasm('tree-sitter'), locateFile: (name: string) => name };
  await library.Parser.init(options);
  return library;
}

function wasm(name: string): Buffer {
  return gunzipSync(readFileSync(join(DIST, 'grammars', `${name}.wasm.gz`)));
}
