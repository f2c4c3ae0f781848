import assert from 'node:assert/strict';
import { installed, jsonOf, succeeds } from '../support/installed.js';

describe('tackle hook', () => {
  it('serves a host that is not wired, in a project where another is', async () => {
    const sandbox = await installed();
    const input = JSON.stringify({ session_id: 's', hook_event_name: 'SessionStart', cwd: sandbox.project });
    for (const host of ['claude', 'codex'])
      await succeeds(sandbox.tackle('hook', '--provider', host, '--event', 'SessionStart', { input }));
    const { sessions } = await jsonOf(sandbox, 'activity --list');
    assert.deepEqual(
      sessions.map(({ host }) => host),
      ['codex'],
    );
  });
});
