import assert from 'node:assert/strict';
import { installed, PRE_HOOK, SETTINGS, snapshot, succeeds } from '../support/installed.js';

const MINE = '[{ "type": "command", "command": "echo mine" }]';

const DUPLICATES = {
  'a later event hides its entry': [
    'PreToolUse',
    (text) => text.replace(/\n {2}\}\n\}\n$/, `,\n    "PreToolUse": [{ "hooks": ${MINE} }]$&`),
  ],
  'a later table hides all its entries': [
    'hooks',
    (text) => text.replace(/\n\}\n$/, `,\n  "hooks": { "Stop": [{ "hooks": ${MINE} }] }$&`),
  ],
  "its entry hides a hook of the user's": [
    'hooks',
    (text) => text.replace(/"PreToolUse": \[\s*\{/, `$&\n        "hooks": ${MINE},`),
  ],
};

describe('taking Tackle out of settings with a duplicate key', () => {
  for (const [name, [key, duplicate]] of Object.entries(DUPLICATES)) {
    it(`is refused where ${name}, and works once the keys are merged`, async () => {
      const sandbox = await installed();
      sandbox.edit(SETTINGS, duplicate);
      const before = snapshot(sandbox.project);
      for (const command of [['uninstall'], ['disable', 'pre-tool-use']]) {
        const { code, stderr } = await sandbox.tackle(...command);
        assert.notEqual(code, 0);
        const [, line] = stderr.match(`settings.json, line (\\d+): "${key}" is there twice`);
        assert.ok(sandbox.read(SETTINGS).split('\n')[line - 1].includes(`"${key}"`));
        assert.deepEqual(snapshot(sandbox.project), before);
      }
      await sandbox.tackle('check', '--fix');
      await succeeds(sandbox.tackle('uninstall'));
      assert.match(sandbox.read(SETTINGS), /echo mine/);
      assert.doesNotMatch(sandbox.read(SETTINGS), /\.tackle/);
      assert.ok(!sandbox.has(PRE_HOOK));
    });
  }
});
