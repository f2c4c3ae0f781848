import assert from 'node:assert/strict';
import { installed, jsonOf, SETTINGS } from '../support/installed.js';
import { pathWithoutNode } from '../support/path.js';
import { executable, Sandbox } from '../support/sandbox.js';

const handler = (command, more) => ({ type: 'command', command, ...more });
const settings = (...hooks) => ({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } });
const running = (name, more) => handler(`"$CLAUDE_PROJECT_DIR"/${name}`, more);
const statesIn = async (sandbox, options) =>
  Object.fromEntries(
    (await jsonOf(sandbox, 'status', options)).components.map(({ name, state }) => [name, state]),
  );

const FILES = {
  [SETTINGS]: settings(running('typo', { timout: 5 }), handler('./relative'), running('clean')),
  ...Object.fromEntries(['typo', 'relative', 'clean'].map((name) => [name, executable('#!/bin/sh\n')])),
  '.claude/skills/ship/SKILL.md': '---\ndescription: Ships.\nagent: Explore\n---\nShip it.\n',
};

describe('the state suspect', () => {
  it('is for what will not act as written, and changes no exit code', async () => {
    const sandbox = new Sandbox(FILES);
    assert.deepEqual(await statesIn(sandbox), {
      typo: 'suspect',
      relative: 'healthy',
      clean: 'healthy',
      ship: 'suspect',
    });
    const { code, stdout } = await sandbox.tackle('status');
    assert.match(stdout, /healthy +hook +relative +not measured, 1 warning/);
    assert.match(stdout, /2 suspect, 2 healthy \(1 with warnings\)/);
    assert.deepEqual([code, (await sandbox.tackle('check')).code], [0, 0]);
  });

  it('goes with a finding that the project hides, and stays with an error that it sets to warn', async () => {
    const sandbox = new Sandbox({
      ...FILES,
      '.tackle/hooks.yaml': 'check:\n  rules:\n    hook-key: off\n    script-missing: warning\n',
    });
    sandbox.remove('clean');
    const { typo, clean } = await statesIn(sandbox);
    assert.deepEqual([typo, clean], ['healthy', 'suspect']);
  });

  it('shows in What fires?', async () => {
    const sandbox = new Sandbox(FILES);
    const { stdout } = await sandbox.tackle('hooks', 'explain', 'Bash');
    assert.match(stdout, /typo {2}\(suspect\)\n +Unknown key "timout"/);
    assert.doesNotMatch(stdout, /(relative|clean) +\(suspect/);
    assert.match((await jsonOf(sandbox, 'hooks explain ship')).suspicion, /agent needs context: fork/);
  });

  it('leaves no hook healthy that needs a node which is not there', async () => {
    const sandbox = await installed({
      [SETTINGS]: settings(
        ...['plain.cjs"', 'quiet.cjs" || true'].map((rest) => handler(`node "$CLAUDE_PROJECT_DIR/${rest}`)),
        handler('command -v node >/dev/null && node "$CLAUDE_PROJECT_DIR/asks.cjs"'),
      ),
      'plain.cjs': '',
      'quiet.cjs': '',
      'asks.cjs': '',
    });
    const states = await statesIn(sandbox, { env: { PATH: pathWithoutNode() } });
    assert.deepEqual(
      ['plain.cjs', 'quiet.cjs', 'asks.cjs', 'pre-tool-use', 'stop'].map((name) => states[name]),
      ['broken', 'suspect', 'healthy', 'suspect', 'suspect'],
    );
  });
});
