import assert from 'node:assert/strict';
import { Disk } from '../../../../../src/platform/disk.ts';
import { healthOf } from '../../../../../src/health/rows/health.ts';
import { verdicts, withPlugin } from './fixtures.js';

const pluginWith = (manifest) =>
  withPlugin({
    '.claude-plugin/plugin.json': manifest,
    'skills/a/SKILL.md': '---\ndescription: Does.\n---\n',
  });
const statesIn = ({ project, environment }) =>
  healthOf({ project, environment, disk: new Disk() }).rows.map(({ state }) => state);

describe('plugin-manifest', () => {
  it('breaks all that a plugin brings', () => {
    const sandbox = pluginWith({ name: 'p', skills: ['./skills', 'more'] });
    assert.deepEqual(verdicts(sandbox), ['plugin-manifest: error']);
    assert.deepEqual(statesIn(sandbox), ['broken']);
  });

  it('accepts keys that it does not know', () => {
    const sandbox = pluginWith({ name: 'p', version: '1', skills: './skills', later: 1 });
    assert.deepEqual([verdicts(sandbox), statesIn(sandbox)], [[], ['healthy']]);
  });
});
