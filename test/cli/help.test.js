import assert from 'node:assert/strict';
import { succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

async function groupsOf(...command) {
  const { stdout } = await succeeds(new Sandbox().tackle(...command, '--help'));
  return stdout
    .split('\n\n')
    .map((group) => [group.split('\n')[0], ...(group.match(/(?<=^ {2})[a-z]+/gm) ?? [])].join(' '));
}

describe('the help', () => {
  it('groups the commands by job', async () => {
    assert.ok(
      (await groupsOf()).includes('See what works: status check skills inspect hooks enable disable doctor'),
    );
  });

  it("sets the hosts' hooks apart from the workflow's", async () => {
    const [hosts, workflow] = (await groupsOf('hooks')).filter((group) => group.startsWith('The '));
    assert.match(hosts, /^The hosts' hooks.*: add new explain run test trace$/);
    assert.match(workflow, /^The workflow's hooks.*: list history toggle mode$/);
  });
});
