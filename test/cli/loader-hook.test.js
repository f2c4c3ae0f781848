import assert from 'node:assert/strict';
import { jsonOf } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

describe('a hook that hands its script to an inline loader, and echoes its input', () => {
  it('goes by that script, and gets a short verdict', async () => {
    const command = 'node -e "process.stdin.pipe(process.stdout)" scripts/guard.js';
    const sandbox = new Sandbox({
      '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } },
    });
    const [{ id }] = (await jsonOf(sandbox, 'status')).components;
    assert.equal(id, 'project:PreToolUse:guard.js');
    assert.match(
      (await sandbox.tackle('hooks', 'run', id)).stdout,
      /because the hook prints its own input, which is no answer\./,
    );
  });
});
