import assert from 'node:assert/strict';
import { repositoryHealthOf } from '../../../../src/health/rows/health.ts';
import { RowCache } from '../../../../src/health/rows/row-cache.ts';
import { contextOf, markdown } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';

describe('the cache of rows', () => {
  it('shows an edited file at once, and what follows from it once all is judged again', () => {
    const sandbox = new Sandbox({
      '.claude/agents/critic.md': markdown('name: critic\ndescription: Finds faults.'),
      '.claude/skills/review/SKILL.md': markdown(
        'description: Reviews a change.\ncontext: fork\nagent: critic',
      ),
    });
    const [context, cache] = [contextOf(sandbox), new RowCache()];
    const states = (rowOf) => repositoryHealthOf(context, rowOf).rows.map(({ state }) => state);
    assert.deepEqual(states(cache.judge), ['healthy', 'healthy']);
    sandbox.edit('.claude/agents/critic.md', (text) => `\n${text}`);
    context.disk.refresh();
    assert.deepEqual(states(cache.recall), ['healthy', 'broken']);
    assert.deepEqual(states(cache.judge), ['broken', 'broken']);
    assert.deepEqual(states(cache.recall), ['broken', 'broken']);
  });
});
