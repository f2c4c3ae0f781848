import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import typescript from 'typescript-eslint';

/** The parts of `src`. Each imports only from those before it. */
const PARTS = ['platform', 'formats', 'hosts', 'analysis', 'sessions', 'packs', 'setup', 'health', 'apps'];
/** Entry points, which nothing imports. */
const APPS = ['cli', 'extension', 'language-server', 'timeline', 'hook-runtime', 'recipe-libraries'];

const zones = [
  ...PARTS.map((part, index) => ({
    target: `src/${part}`,
    from: 'src',
    except: PARTS.slice(0, index + 1),
    message: `${part} may import only from the parts before it.`,
  })),
  ...APPS.map((app) => ({
    target: `src/apps/${app}`,
    from: 'src/apps',
    // The extension runs the language server in its own process.
    except: app === 'extension' ? [app, 'language-server/server.ts'] : [app],
  })),
  // Hooks start on every tool call, and the page runs in a browser.
  { target: 'src/apps/hook-runtime', from: ['src/analysis', 'src/setup', 'src/health'] },
  { target: 'src/apps/timeline', from: 'src', except: ['apps/timeline', 'sessions', 'hosts/registry.ts'] },
];

const ban = (names, message) =>
  names.flatMap((name) => [name, `node:${name}`]).map((name) => ({ name, message }));
const BANS = {
  editor: ban(['vscode'], 'Only src/apps/extension knows the editor.'),
  network: ban(['http', 'https', 'net'], 'Tackle uses no network.'),
  programs: ban(['child_process', 'cross-spawn'], 'Start programs through src/platform.'),
};
const { editor, network, programs } = BANS;

/** A later entry replaces an earlier one. */
const importBans = Object.entries({
  'src/**': [...editor, ...network, ...programs],
  'src/platform/**': [...editor, ...network],
  'src/apps/extension/**': [...network, ...programs],
  'src/analysis/rules/**': [
    ...Object.values(BANS).flat(),
    ...ban(['fs', 'fs/promises'], 'Read through the Disk.'),
  ],
  'src/apps/timeline/**': [...editor, ...ban(builtinModules, 'The timeline runs in a browser.')],
}).map(([files, bans]) => ({ files: [files], rules: { 'no-restricted-imports': ['error', ...bans] } }));

const ambient = (...properties) => ({
  'no-restricted-properties': [
    'error',
    ...properties.map((property) => ({ object: 'process', property, message: 'Use the Environment.' })),
  ],
});
const propertyBans = [
  { files: ['src/**'], ignores: ['src/platform/**'], rules: ambient('platform', 'env') },
  { files: ['src/platform/**'], ignores: ['src/platform/environment.ts'], rules: ambient('platform') },
];

export default defineConfig(
  globalIgnores(['dist', '.cache']),
  js.configs.recommended,
  { files: ['**/*.{js,cjs,mjs}'], languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx'] })],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { zones }],
      'import-x/order': [
        'error',
        { groups: [['builtin', 'external'], 'parent', ['index', 'sibling']], alphabetize: { order: 'asc' } },
      ],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  // They list the hosts in the registry's order.
  { files: ['src/hosts/generated/*'], rules: { 'import-x/order': 'off' } },
  importBans,
  propertyBans,
);
