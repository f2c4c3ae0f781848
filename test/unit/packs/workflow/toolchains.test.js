import assert from 'node:assert/strict';
import { toolchainsOf } from '../../../../src/packs/workflow/toolchains/index.ts';
import { contextOf } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';

const script = (test, more) => ({ 'package.json': { scripts: { test, ...more } } });

describe("a project's own commands", () => {
  for (const [files, test, lint, near] of [
    [{}],
    [script('jest', { lint: 'eslint' }), 'npm run test', 'npm run lint', 'npm run test --'],
    [{ ...script('vitest run'), 'pnpm-lock.yaml': '' }, 'pnpm run test', undefined, 'pnpm run test'],
    [
      script('mocha --require test/setup.js "test/**/*.js"'),
      'npm run test',
      undefined,
      'mocha --require test/setup.js',
    ],
    [script('node --test test/'), 'npm run test', undefined, 'node --test'],
    [script('tsc && mocha'), 'npm run test'],
    [{ Makefile: 'lint := x\ntest: build\n' }, 'make test'],
    [{ 'pyproject.toml': '[tool.ruff]\n', 'tests/test_a.py': '' }, 'pytest', 'ruff check .', 'pytest'],
    [
      { 'tests/test_a.py': 'import unittest\nclass A(unittest.TestCase): pass\n' },
      'python3 -m unittest discover -s tests',
      undefined,
      'python3 -m unittest',
    ],
    [{ 'Cargo.toml': '' }, 'cargo test', 'cargo clippy'],
  ])
    it(`are found in ${JSON.stringify(files)}`, () => {
      const chains = toolchainsOf(contextOf(new Sandbox(files)));
      const first = (key) => chains.find((chain) => chain[key])?.[key];
      assert.deepEqual([first('test'), first('lint'), first('only')?.command], [test, lint, near]);
    });
});
