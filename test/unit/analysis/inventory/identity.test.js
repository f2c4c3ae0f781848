import assert from 'node:assert/strict';
import fc from 'fast-check';
import { OFF_PREFIX } from '../../../../src/analysis/inventory/hook-table.ts';
import { findItem, identityOf, keyOf, snapshotOf } from '../../../../src/analysis/inventory/identity.ts';
import { SETTINGS } from '../../../support/installed.js';
import { entry, inventoryIn } from '../../../support/inventory.js';
import { holds } from '../../../support/properties.js';
import { Sandbox } from '../../../support/sandbox.js';

describe("a hook's identity", () => {
  const sandbox = new Sandbox();
  const read = (entries, indent) => {
    sandbox.write({ [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: entries } }, null, indent) });
    const inventory = inventoryIn(sandbox);
    return { inventory, file: inventory.files[0] };
  };
  /** Where the hook at `index` is found after the change. */
  const follow = (before, index, after, indent) => {
    const { file } = read(before);
    const identity = identityOf({ file, hook: file.hooks[index] });
    return findItem(read(after, indent).inventory, identity, snapshotOf(file))?.hook.position[0];
  };
  const bash = (command, keys) => entry(command, { matcher: 'Bash', ...keys });
  const [a, b, c] = [bash('a'), bash('b'), bash('c')];

  it('survives reformatting, reordering, and other hooks coming and going', () => {
    const others = fc.subarray([b, c, b, bash('a', { timeout: 1 }), entry('a'), bash('a', { args: ['x'] })]);
    const around = others.chain((some) => fc.shuffledSubarray([a, ...some], { minLength: some.length + 1 }));
    holds(around, around, fc.nat(4), (before, after, indent) =>
      assert.equal(follow(before, before.indexOf(a), after, indent), after.indexOf(a)),
    );
  });

  for (const [change, before, index, after, found] of [
    [
      'its keys change places',
      [a],
      0,
      [b, { hooks: [{ command: 'a', type: 'command' }], matcher: 'Bash' }],
      1,
    ],
    ['it is switched off', [a, b], 0, [c, b, bash(`${OFF_PREFIX}a`)], 2],
    ['its timeout is edited', [a, b], 0, [b, c, bash('a', { timeout: 5 })], 2],
    ['its matcher is edited', [a, b], 0, [b, entry('a', { matcher: 'Edit' })], 1],
    ['its command is edited', [a, b, c], 1, [a, bash('b -v'), c], 1],
    ['it is a twin, and lines are added above', [a, a], 1, [b, a, a], 2],
    ['it is removed', [a, b], 0, [b]],
    ['it is removed, and another is added elsewhere', [a, b], 0, [b, c]],
    ['another takes its place under another matcher', [a], 0, [entry('b', { matcher: 'Edit' })]],
    ['it is removed, and its neighbour is edited', [a, b], 0, [bash('b -v')]],
    ['it is edited, and another is added beside it', [a], 0, [c, bash('a -v')]],
    ['it is edited to be like another', [a, b], 0, [b, b]],
    ['one of two twins is removed', [a, a], 0, [a]],
    ['one of two twins is edited', [a, a], 0, [bash('a -v'), a]],
    ['it gets a twin', [a], 0, [a, a]],
  ]) {
    it(`${found === undefined ? 'finds nothing' : 'finds it'} when ${change}`, () =>
      assert.equal(follow(before, index, after), found));
  }

  it('gives twins keys of their own, and holds no command', () => {
    const { file } = read([bash('notify s3cret'), bash('notify s3cret')]);
    const identities = file.hooks.map((hook) => identityOf({ file, hook }));
    assert.equal(new Set(identities.map(keyOf)).size, 2);
    assert.doesNotMatch(JSON.stringify(identities), /s3cret/);
  });
});
