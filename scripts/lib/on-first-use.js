// Compiling large libraries would slow the extension's activation and each command, which use few of them.
import { basename, resolve } from 'node:path';
import { ROOT } from './run.js';

/** Each library by the path of its own bundle in `dist`, without the extension. */
export const LARGE_LIBRARIES = {
  'libraries/acorn': 'acorn',
  'libraries/encodings': '@exodus/bytes/encoding-lite.js',
  'libraries/lockfile': 'proper-lockfile',
  'libraries/minimatch': 'minimatch',
  'libraries/toml': 'toml-eslint-parser',
  'libraries/unbash': 'unbash',
  'libraries/width': './src/platform/unicode-width.ts',
  'libraries/yaml': 'yaml',
};

/** Nearly each run of the extension and the command needs it, but few of a hook. */
export const QUICK_YAML = { 'libraries/yaml-quick': './src/formats/yaml-quick.ts' };

/** The detector of secrets, which most runs of a hook have no use for. */
export const DETECTOR = { 'libraries/secrets': './src/platform/secrets/find.ts' };

/** Hooks use these only now and then. The command and the extension have their own copies. */
export const RARE_IN_HOOKS = {
  'libraries/execute': './src/platform/processes/execute.ts',
  'libraries/jsonc': 'jsonc-parser',
  'libraries/retry-rename': './src/platform/retry-rename.ts',
  'libraries/walk': './src/packs/context/files/walk.ts',
};

/** Node takes milliseconds to load each of these, and most runs of a hook call none of them. */
export const SLOW_BUILTINS = Object.fromEntries(
  ['child_process', 'crypto', 'readline/promises', 'v8', 'timers/promises'].map((name) => [
    `node:${name}`,
    `node:${name}`,
  ]),
);

/** An esbuild plugin that loads each of these when one of its exports is first read. */
export const onFirstUse = (libraries) => ({
  name: 'on-first-use',
  setup(build) {
    build.onResolve({ filter: /./, namespace: 'on-first-use' }, ({ path }) => ({
      path,
      external: true,
    }));
    for (const [bundle, name] of Object.entries(libraries))
      build.onResolve({ filter: new RegExp(`(^|/)${basename(name, '.ts')}$`) }, ({ path, resolveDir }) =>
        path === name || resolve(resolveDir, `${path}.ts`) === resolve(ROOT, name)
          ? { path: bundle, namespace: 'on-first-use' }
          : undefined,
      );
    // An import copies a module's own keys at once, but keeps its prototype.
    build.onLoad({ filter: /./, namespace: 'on-first-use' }, ({ path }) => ({
      contents: `let library;
        const get = (_, key) => key === '__esModule' || (library ??= require('${path.startsWith('node:') ? path : `./${path}.cjs`}'))[key];
        module.exports = Object.create(new Proxy({}, { get }));`,
    }));
  },
});
