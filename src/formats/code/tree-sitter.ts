import type { Parser } from '@vscode/tree-sitter-wasm';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { GRAMMARS } from '../../platform/dist';

type Library = typeof import('@vscode/tree-sitter-wasm');

const PAGES_PER_MEGABYTE = 16;
const MEMORY = { initial: 32 * PAGES_PER_MEGABYTE, maximum: 256 * PAGES_PER_MEGABYTE };

/** A copy of tree-sitter with a memory of its own. It loads nothing until a grammar is asked for. */
export class TreeSitter {
  private library?: Promise<Library>;
  private readonly parsers = new Map<string, Promise<Parser>>();

  parser(grammar: string): Promise<Parser> {
    const parser = this.parsers.get(grammar) ?? this.loadParser(grammar);
    this.parsers.set(grammar, parser);
    return parser;
  }

  private async loadParser(grammar: string): Promise<Parser> {
    const { Language, Parser } = await (this.library ??= loadLibrary());
    return new Parser().setLanguage(await Language.load(wasm(`tree-sitter-${grammar}`)));
  }
}

async function loadLibrary(): Promise<Library> {
  const path = join(GRAMMARS, 'tree-sitter.cjs');
  const load = createRequire(path);
  const library = load(path) as Library;
  Reflect.deleteProperty(load.cache, load.resolve(path));
  const options = {
    wasmBinary: wasm('tree-sitter'),
    wasmMemory: new WebAssembly.Memory(MEMORY),
    locateFile: (name: string) => name,
    printErr: () => undefined,
  };
  await library.Parser.init(options);
  return library;
}

function wasm(name: string): Buffer {
  return gunzipSync(readFileSync(join(GRAMMARS, `${name}.wasm.gz`)));
}
