import assert from 'node:assert/strict';
import { repositoryHealthOf } from '../../../../src/health/rows/health.ts';
import { contextOf, entry } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';

describe("a hook's row", () => {
  it('says so where its script has not been read', () => {
    const isUnread = (program) => {
      const sandbox = new Sandbox({
        '.claude/settings.json': { hooks: { Stop: [entry('"$CLAUDE_PROJECT_DIR/h.sh"')] } },
        'h.sh': `#!/usr/bin/env ${program}\ntouch done\n`,
      });
      const [{ remarks }] = repositoryHealthOf(contextOf(sandbox)).rows;
      return remarks.some(({ message }) => message.startsWith('Script not read'));
    };
    assert.deepEqual(['fish', 'bash'].map(isUnread), [true, false]);
  });
});
