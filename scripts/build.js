// Bundles each entry point with all that it needs, so that the package has no dependencies.
import { build } from 'esbuild';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withCodeCache, withCodeCacheAt } from './lib/code-cache.js';
import { packGrammars } from './lib/grammars.js';
import { writeIssuers } from './lib/issuers.js';
import { noticesFor, thirdPartyNotices } from './lib/notices.js';
import {
  DETECTOR,
  LARGE_LIBRARIES,
  onFirstUse,
  QUICK_YAML,
  RARE_IN_HOOKS,
  SLOW_BUILTINS,
} from './lib/on-first-use.js';
import { ROOT } from './lib/run.js';

const HOOK_BUNDLES = JSON.parse(readFileSync(join(ROOT, 'src/setup/components/hook-bundles.json'), 'utf8'));

const shared = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  sourcemap: 'linked',
  metafile: true,
  logLevel: 'warning',
};
const node = {
  ...shared,
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  external: ['vscode'],
  // jsonc-parser's `main` is a UMD file whose requires no bundler can follow.
  mainFields: ['module', 'main'],
  // yaml's build for Node reads `process.env` at every token, which is slow.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
};

const NOT_IN_HOOKS = { ...LARGE_LIBRARIES, ...QUICK_YAML, ...DETECTOR, ...RARE_IN_HOOKS, ...SLOW_BUILTINS };

/** Each bundle that scripts load has the whole API. See src/apps/hook-runtime/api.ts. */
function buildHookBundle(name) {
  const sourceOf = (module) => `./src/apps/hook-runtime/${module}.ts`;
  const held = ['session', 'handoff'].includes(name) ? [name, 'activity'] : [name];
  const others = HOOK_BUNDLES.filter((each) => !held.includes(each)).map((each) => [each, sourceOf(each)]);
  return build({
    ...node,
    entryPoints: { [name]: sourceOf(name === 'task-store' ? name : 'api') },
    plugins: [onFirstUse({ ...Object.fromEntries(others), ...NOT_IN_HOOKS })],
  });
}

/** Recipes copy these into users' projects, so each holds all that it needs, and its licences. */
async function buildRecipeLibrary(name) {
  const source = `src/apps/recipe-libraries/${name}.ts`;
  const result = await build({ ...node, entryPoints: { [`libraries/${name}`]: source }, sourcemap: false });
  const path = join(ROOT, `dist/libraries/${name}.cjs`);
  const origin =
    'A library that `tackle hooks add` has copied here. For the latest, delete it and add the recipe again.';
  const header = `/* eslint-disable */\n/*\n${origin}\n\n${noticesFor(result.metafile)}\n*/\n`;
  writeFileSync(path, header + readFileSync(path, 'utf8'));
  return result;
}

writeIssuers(join(ROOT, 'src/platform/secrets/issuers.json'));
for (const folder of ['dist', 'compiled']) rmSync(join(ROOT, folder), { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...node,
    entryPoints: { extension: 'src/apps/extension/main.ts', cli: 'src/apps/cli/main.ts' },
    plugins: [
      onFirstUse({
        ...LARGE_LIBRARIES,
        ...DETECTOR,
        ...RARE_IN_HOOKS,
        ...SLOW_BUILTINS,
        lsp: 'vscode-languageclient/node',
      }),
      onFirstUse({ lsp: 'vscode-languageserver' }),
    ],
  }),
  build({
    ...node,
    entryPoints: {
      ...LARGE_LIBRARIES,
      ...QUICK_YAML,
      ...DETECTOR,
      ...RARE_IN_HOOKS,
      lsp: 'scripts/lib/lsp-library.js',
    },
    sourcemap: false,
  }),
  build({ ...node, entryPoints: { server: 'src/apps/language-server/main.ts' } }),
  ...HOOK_BUNDLES.map(buildHookBundle),
  ...['file-writes', 'safety-net'].map(buildRecipeLibrary),
  build({
    ...node,
    entryPoints: { run: 'src/apps/hook-runtime/run.ts' },
    plugins: [onFirstUse(NOT_IN_HOOKS)],
  }),
  build({
    ...shared,
    entryPoints: { timeline: 'src/apps/timeline/main.tsx' },
    outdir: 'dist/webview',
    target: 'chrome120',
    loader: { '.ttf': 'file' },
  }),
]);
for (const name of [...HOOK_BUNDLES, 'run']) withCodeCache(join(ROOT, `dist/${name}.cjs`));
withCodeCacheAt(join(ROOT, 'dist/cli.cjs'), 'libraries/cli.cjs');
packGrammars(join(ROOT, 'dist/grammars'));
copyFileSync(
  join(ROOT, 'src/setup/components/template-history.json'),
  join(ROOT, 'dist/template-history.json'),
);
writeFileSync(
  join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt'),
  thirdPartyNotices(results.map(({ metafile }) => metafile)),
);
