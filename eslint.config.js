import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import typescript from 'typescript-eslint';

/** The folders of `src`, each with the others that it may import. Nothing imports an entry point. */
const core = [
  'processes',
  'changes',
  'tasks',
  'base',
  'hosts',
  'activity',
  'inventory',
  'rules',
  'components',
  'check',
  'firing',
  'authoring',
  'health',
  'context',
  'handoff',
  'workflow',
  'evidence',
];
const layers = {
  base: [],
  hosts: ['base'],
  processes: ['base'],
  changes: ['base', 'processes'],
  tasks: ['base', 'hosts', 'inventory', 'changes', 'context'],
  activity: ['base', 'hosts', 'tasks'],
  inventory: ['base', 'hosts'],
  context: ['base', 'processes', 'changes'],
  handoff: ['base', 'hosts', 'activity', 'tasks', 'changes'],
  workflow: ['base', 'hosts', 'inventory', 'changes', 'tasks', 'activity', 'context', 'processes'],
  guard: ['base', 'hosts'],
  evidence: ['base', 'hosts', 'inventory', 'activity'],
  rules: ['base', 'hosts', 'inventory'],
  components: ['base', 'hosts', 'inventory', 'changes', 'processes', 'context', 'workflow'],
  check: ['base', 'hosts', 'inventory', 'rules', 'tasks', 'workflow'],
  firing: ['base', 'hosts', 'inventory', 'rules', 'processes'],
  authoring: ['base', 'hosts', 'inventory', 'rules', 'components'],
  health: core.filter((folder) => folder !== 'health'),
  plugin: core,
  comparison: core,
  doctor: [...core, 'plugin'],
  runtime: ['base', 'hosts', 'activity', 'tasks', 'changes', 'context', 'handoff', 'workflow', 'guard'],
  server: core,
  cli: [...core, 'plugin', 'comparison', 'doctor'],
  extension: [...core, 'doctor'],
  webview: ['activity'],
};

const STARTS_PROGRAMS = ['processes', 'changes', 'context', 'workflow'];

const withPrefix = (names) => names.flatMap((name) => [name, `node:${name}`]);
const bannedModules = {
  rules: withPrefix(['fs', 'fs/promises']),
  webview: withPrefix(builtinModules),
};

const layerRules = Object.entries(layers).map(([folder, allowed]) => ({
  files: [`src/${folder}/**`],
  rules: {
    'import-x/no-restricted-paths': [
      'error',
      { zones: [{ target: `src/${folder}`, from: 'src', except: [folder, ...allowed] }] },
    ],
    'no-restricted-imports': [
      'error',
      ...(folder === 'extension'
        ? []
        : [{ name: 'vscode', message: 'Only src/extension knows the editor.' }]),
      ...withPrefix(STARTS_PROGRAMS.includes(folder) ? [] : ['child_process']).map((name) => ({
        name,
        message: `Only ${STARTS_PROGRAMS.join(', ')} start programs.`,
      })),
      ...withPrefix(['http', 'https', 'net']).map((name) => ({ name, message: 'Tackle uses no network.' })),
      ...(bannedModules[folder] ?? []),
    ],
  },
}));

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
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  layerRules,
);
