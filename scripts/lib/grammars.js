import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from './run.js';

const LANGUAGES = [
  'javascript',
  'typescript',
  'tsx',
  'python',
  'go',
  'rust',
  'java',
  'c-sharp',
  'cpp',
  'ruby',
  'php',
];

/** Tree-sitter and its grammars shrink to a tenth, and each install copies them. */
export function packGrammars(folder) {
  mkdirSync(folder, { recursive: true });
  for (const name of ['tree-sitter', ...LANGUAGES.map((language) => `tree-sitter-${language}`)]) {
    const wasm = readFileSync(join(ROOT, `node_modules/@vscode/tree-sitter-wasm/wasm/${name}.wasm`));
    writeFileSync(join(folder, `${name}.wasm.gz`), gzipSync(wasm));
  }
}
