import assert from 'node:assert/strict';
import { switchOff, switchOn } from '../../../src/setup/authoring/toggle.ts';
import { itemsIn } from '../../../src/analysis/inventory/item.ts';
import { runCodex, trustInCodex } from '../../support/codex.js';
import { runGemini } from '../../support/gemini.js';
import { installed, succeeds } from '../../support/installed.js';
import { inventoryIn, markdown } from '../../support/inventory.js';
import { applyFix } from '../../support/rules.js';
import { Sandbox } from '../../support/sandbox.js';

const skill = (name) => markdown(`name: ${name}\ndescription: Does a thing.`);
const noting = (...words) => [
  { hooks: words.map((word) => ({ type: 'command', command: `printf '${word} ' >> ran` })) },
];

/** Switches the first item of each file. */
function flip(sandbox, way, names) {
  for (const name of names) {
    const inventory = inventoryIn(sandbox);
    const [item] = itemsIn(inventory.files.find(({ source }) => source.path === sandbox.path(name)));
    applyFix(way(inventory, item));
  }
}

/** The words that the hooks noted in one run, and those of `names` that the model was told. */
async function seenIn(sandbox, run, names) {
  sandbox.write({ ran: '' });
  const told = JSON.stringify((await run()).requests[0]);
  return [...sandbox.read('ran').trim().split(' ').sort(), ...names.filter((name) => told.includes(name))];
}

describe('Disable and Enable', () => {
  it('switch one hook and one skill of Codex, and keep the approval', async () => {
    const sandbox = new Sandbox({
      '.codex/hooks.json': { hooks: { SessionStart: noting('first', 'second') } },
      '.agents/skills/x-noisy/SKILL.md': skill('x-noisy'),
      '.agents/skills/x-quiet/SKILL.md': skill('x-quiet'),
    });
    const items = ['.codex/hooks.json', '.agents/skills/x-noisy/SKILL.md'];
    const seen = () => seenIn(sandbox, () => runCodex(sandbox, { trusted: false }), ['x-noisy', 'x-quiet']);
    await trustInCodex(sandbox);
    const before = sandbox.read('~/.codex/config.toml');
    flip(sandbox, switchOff, items);
    assert.deepEqual(await seen(), ['second', 'x-quiet']);
    flip(sandbox, switchOn, items);
    assert.equal(sandbox.read('~/.codex/config.toml'), before);
    assert.deepEqual(await seen(), ['first', 'second', 'x-noisy', 'x-quiet']);
    assert.ok(!sandbox.has('.gemini'));
  });

  it('keep the right hook of Codex off when an uninstall moves it', async () => {
    const sandbox = await installed({ '.codex/config.toml': '' });
    sandbox.edit('.codex/hooks.json', (text) => {
      const { hooks } = JSON.parse(text);
      return {
        hooks: {
          ...hooks,
          SessionStart: [...hooks.SessionStart, ...['a', 'b', 'c', 'd'].flatMap((word) => noting(word))],
        },
      };
    });
    const inventory = inventoryIn(sandbox);
    const a = inventory.files.flatMap(itemsIn).find(({ hook }) => hook?.command?.includes("'a '"));
    applyFix(switchOff(inventory, a));
    assert.match((await sandbox.tackle('uninstall')).stdout, /some move up/);
    assert.deepEqual(await seenIn(sandbox, () => runCodex(sandbox), []), ['b', 'c', 'd']);
  });

  it("cost no hook of Codex its approval when Tackle's own go, or a copy does", async () => {
    const sandbox = await installed({ '.codex/config.toml': '' });
    sandbox.edit('.codex/hooks.json', (text) => {
      const { hooks } = JSON.parse(text);
      const added = ['a', 'a', 'b'].flatMap((word) => noting(word));
      return { hooks: { ...hooks, SessionStart: [...hooks.SessionStart, ...added] } };
    });
    await trustInCodex(sandbox);
    const approved = sandbox.readJson('.codex/hooks.json');
    for (const command of ['uninstall', 'install']) await succeeds(sandbox.tackle(command));
    assert.deepEqual(sandbox.readJson('.codex/hooks.json').hooks.SessionStart, approved.hooks.SessionStart);
    assert.doesNotMatch((await sandbox.tackle('uninstall')).stdout, /move up/);
    await succeeds(sandbox.tackle('check', '--fix', '--strict'));
    assert.deepEqual(await seenIn(sandbox, () => runCodex(sandbox, { trusted: false }), []), ['a', 'b']);
  });

  it('switch one hook, skill and agent of Gemini, and not the same command on another event', async () => {
    const before = `// Mine.\n${JSON.stringify({ hooks: { SessionStart: noting('same'), BeforeAgent: noting('same') } })}`;
    const sandbox = new Sandbox({
      '.gemini/settings.json': before,
      '.gemini/skills/x-noisy/SKILL.md': skill('x-noisy'),
      '~/.gemini/agents/x-critic.md': skill('x-critic'),
    });
    const items = [
      '.gemini/settings.json',
      '.gemini/skills/x-noisy/SKILL.md',
      '~/.gemini/agents/x-critic.md',
    ];
    const seen = async () => {
      sandbox.write({ ran: '' });
      const told = JSON.stringify((await runGemini(sandbox)).requests[0].systemInstruction);
      return [sandbox.read('ran'), told.includes('x-noisy'), told.includes('x-critic')];
    };
    assert.deepEqual(await seen(), ['same same ', true, true]);
    flip(sandbox, switchOff, items);
    assert.deepEqual(await seen(), ['same ', false, false]);
    flip(sandbox, switchOn, items);
    assert.equal(sandbox.read('.gemini/settings.json'), before);
    assert.deepEqual(await seen(), ['same same ', true, true]);
  });
});
