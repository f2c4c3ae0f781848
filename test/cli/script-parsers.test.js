import assert from 'node:assert/strict';
import { SETTINGS } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const SPY = `const Module = require('module');
const { _compile } = Module.prototype;
Module.prototype._compile = function (code, path, ...rest) {
  console.error(path);
  return _compile.call(this, code, path, ...rest);
};`;

/** The parsers that a command loads in a project whose hook has this command. */
async function parsersFor(name, command) {
  const sandbox = new Sandbox({
    '~/spy.cjs': SPY,
    '.claude/skills/ship/SKILL.md': '---\ndescription: Ships.\n---\nShip `$0`.\n',
    [SETTINGS]: { hooks: command ? { Stop: [{ hooks: [{ type: 'command', command }] }] } : {} },
    'a.py': 'pass\n',
    'a.cjs': 'void 0;\n',
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(sandbox.path('~/spy.cjs'))}` };
  const { stderr } = await sandbox.tackle(name, { env });
  return stderr.match(/(acorn|unbash|tree-sitter)(?=\.cjs$)/gm) ?? [];
}

describe('the parsers of scripts', () => {
  it('are not loaded in a project without scripts', async () => {
    for (const name of ['check', 'status']) assert.deepEqual(await parsersFor(name), []);
  });

  it('are loaded only for the languages that hooks use', async () => {
    assert.deepEqual(await parsersFor('check', 'date >> log'), ['unbash']);
    assert.deepEqual(await parsersFor('check', 'python3 a.py'), ['unbash', 'tree-sitter']);
    assert.deepEqual(await parsersFor('check', 'node a.cjs'), ['unbash', 'acorn']);
  });
});
