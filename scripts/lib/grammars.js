import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from './run.js';

const PACKAGE = join(ROOT, 'node_modules/@vscode/tree-sitter-wasm');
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
    const wasm = readFileSync(join(PACKAGE, `wasm/${name}.wasm`));
    writeFileSync(join(folder, `${name}.wasm.gz`), gzipSync(wasm));
  }
  // In no bundle, since it is loaded afresh after a crash.
  copyFileSync(join(PACKAGE, 'wasm/tree-sitter.js'), join(folder, 'tree-sitter.cjs'));
  copyFileSync(join(PACKAGE, 'LICENSE'), join(folder, 'LICENSE.txt'));
}
