import type { Language, Parser } from '@vscode/tree-sitter-wasm';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { GRAMMARS } from '../../platform/dist';

/** As the build leaves it: nothing in it waits. */
interface Library {
  readonly Parser: { new (): Parser; init(options: object): void };
  readonly Language: { load(bytes: Uint8Array): Language };
}

const PAGES_PER_MEGABYTE = 16;
const MEMORY = { initial: 32 * PAGES_PER_MEGABYTE, maximum: 256 * PAGES_PER_MEGABYTE };

/** A copy of tree-sitter with a memory of its own. It loads nothing until a grammar is asked for. */
export class TreeSitter {
  private library?: Library;
  private readonly parsers = new Map<string, Parser>();

  parser(grammar: string): Parser {
    const parser = this.parsers.get(grammar) ?? this.loadParser(grammar);
    this.parsers.set(grammar, parser);
    return parser;
  }

  private loadParser(grammar: string): Parser {
    const { Language, Parser } = (this.library ??= loadLibrary());
    return new Parser().setLanguage(Language.load(wasm(`tree-sitter-${grammar}`)));
  }
}

function loadLibrary(): Library {
  const path = join(GRAMMARS, 'tree-sitter.cjs');
  const load = createRequire(path);
  const library = load(path) as Library;
  Reflect.deleteProperty(load.cache, load.resolve(path));
  const options = {
    instantiateWasm(imports: WebAssembly.Imports, receive: (...made: unknown[]) => unknown): unknown {
      const module = new WebAssembly.Module(wasm('tree-sitter'));
      return receive(new WebAssembly.Instance(module, imports), module);
    },
    wasmMemory: new WebAssembly.Memory(MEMORY),
    locateFile: (name: string) => name,
    printErr: () => undefined,
  };
  library.Parser.init(options);
  return library;
}

function wasm(name: string): Buffer<ArrayBuffer> {
  return gunzipSync(readFileSync(join(GRAMMARS, `${name}.wasm.gz`)));
}
