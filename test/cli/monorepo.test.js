import assert from 'node:assert/strict';
import { jsonOf, succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

describe('an install from a package of a monorepo', () => {
  const cwd = 'apps/web';
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox({ [`${cwd}/package.json`]: {} })).git('init'));

  it('goes to the root, and says where the hooks then run', async () => {
    assert.match((await sandbox.tackle('install', { cwd })).stdout, /`tackle install \.`/);
    assert.deepEqual([sandbox.has('.tackle'), sandbox.has(`${cwd}/.tackle`)], [true, false]);
  });

  it('goes to the folder that is named, where the other commands find it', async () => {
    await succeeds(sandbox.tackle('install', '.', { cwd }));
    const { components } = await jsonOf(sandbox, 'status', { cwd });
    assert.deepEqual(new Set(components.map(({ state }) => state)), new Set(['healthy']));
    assert.equal(sandbox.has('.tackle'), false);
    assert.equal((await sandbox.tackle('install', 'nowhere')).code, 2);
  });
});
