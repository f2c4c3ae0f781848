import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from './run.js';

export const GRAMMARS_PACKAGE = 'node_modules/@vscode/tree-sitter-wasm';
const PACKAGE = join(ROOT, GRAMMARS_PACKAGE);

/** What is shipped, with the copyright in its own MIT licence, which the package of built files leaves out. */
const COPYRIGHTS = {
  'tree-sitter': ['2018-2024 Max Brunsfeld'],
  'tree-sitter-bash': ['2017 Max Brunsfeld'],
  'tree-sitter-c-sharp': ['2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors.'],
  'tree-sitter-cpp': ['2014 Max Brunsfeld'],
  'tree-sitter-go': ['2014 Max Brunsfeld'],
  'tree-sitter-java': ['2017 Ayman Nadeem'],
  'tree-sitter-javascript': ['2014 Max Brunsfeld'],
  'tree-sitter-php': [
    '2017 Josh Vera, GitHub',
    '2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White',
  ],
  'tree-sitter-python': ['2016 Max Brunsfeld'],
  'tree-sitter-ruby': ['2016 Rob Rix'],
  'tree-sitter-rust': ['2017 Maxim Sokolov'],
  'tree-sitter-tsx': ['2017 Max Brunsfeld'],
  'tree-sitter-typescript': ['2017 Max Brunsfeld'],
};

/** The library is handed its bytes, so it has nothing to wait for. Without its promises, rules can load it on first use. */
const WAITS = [
  ['static async load(', 'static load('],
  ['await import("fs/promises")', 'undefined'],
  ['await C.loadWebAssemblyModule(await bytes, { loadAsync: true })', 'C.loadWebAssemblyModule(input, {})'],
  ['return async function(moduleArg', 'return function(moduleArg'],
  ['await import("module")', 'module.require("module")'],
  ['moduleRtn = readyPromise', 'moduleRtn = Module'],
  ['async function initializeBinding', 'function initializeBinding'],
  ['await tree_sitter_default', 'tree_sitter_default'],
  ['static async init(', 'static init('],
  ['await initializeBinding', 'initializeBinding'],
];

function synchronous(library) {
  return WAITS.reduce((text, [wait, instead]) => {
    if (!text.includes(wait)) throw new Error(`tree-sitter.js no longer has: ${wait}`);
    return text.replace(wait, instead);
  }, library);
}

/** Tree-sitter and its grammars shrink to a tenth, and each install copies them. */
export function packGrammars(folder) {
  mkdirSync(folder, { recursive: true });
  for (const name of Object.keys(COPYRIGHTS)) {
    const wasm = readFileSync(join(PACKAGE, `wasm/${name}.wasm`));
    writeFileSync(join(folder, `${name}.wasm.gz`), gzipSync(wasm));
  }
  // In no bundle, since it is loaded afresh after a crash.
  writeFileSync(
    join(folder, 'tree-sitter.cjs'),
    synchronous(readFileSync(join(PACKAGE, 'wasm/tree-sitter.js'), 'utf8')),
  );
  copyFileSync(join(PACKAGE, 'LICENSE'), join(folder, 'LICENSE.txt'));
}

export function grammarNotices() {
  const licence = readFileSync(join(PACKAGE, 'LICENSE'), 'utf8');
  const terms = licence.slice(licence.indexOf('Permission')).replace(/^ +/gm, '').trim();
  return Object.entries(COPYRIGHTS).map(([name, holders]) =>
    [`${name} (MIT)`, holders.map((holder) => `Copyright (c) ${holder}`).join('\n'), terms].join('\n\n'),
  );
}
