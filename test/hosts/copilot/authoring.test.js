import assert from 'node:assert/strict';
import { itemsIn } from '../../../src/analysis/inventory/item.ts';
import { copilot } from '../../../src/hosts/copilot/index.ts';
import { copyToHost } from '../../../src/setup/authoring/copy/index.ts';
import { newAgent, newHook, newSkill } from '../../../src/setup/authoring/create.ts';
import { moveTo } from '../../../src/setup/authoring/move.ts';
import { switchOff } from '../../../src/setup/authoring/toggle.ts';
import { dataOf, runCopilot, shell } from '../../support/copilot.js';
import { inventoryIn, markdown } from '../../support/inventory.js';
import { call } from '../../support/model.js';
import { applyFix, findingsIn } from '../../support/rules.js';
import { Sandbox } from '../../support/sandbox.js';

describe('authoring for Copilot', () => {
  it('writes, copies, moves and switches off what the real program then takes as meant', async () => {
    const sandbox = new Sandbox({
      '.gemini/agents/critic.md': markdown(
        'name: critic\ndescription: Finds faults.\ntools: [read_file, grep_search]',
      ),
      '.gemini/skills/notes/SKILL.md': markdown('name: notes\ndescription: Takes notes.'),
    });
    const change = (make, name) => {
      const inventory = inventoryIn(sandbox);
      const isIt = ({ file, hook }) => (hook ? hook.script.includes(name) : file.name === name);
      applyFix(make(inventory, inventory.files.flatMap(itemsIn).find(isIt)));
    };
    for (const name of ['guard', 'moved', 'off']) {
      const hook = { scope: 'project', event: 'preToolUse', matcher: 'bash', name, language: 'sh' };
      change((inventory) => newHook(inventory, copilot, hook));
      sandbox.edit(`.github/hooks/scripts/${name}.sh`, (text) => `${text}touch ~/${name}\n`);
    }
    for (const name of ['review', 'quiet'])
      change((inventory) =>
        newSkill(inventory, copilot, { scope: 'project', name, description: 'Reviews.' }),
      );
    change((inventory) =>
      newAgent(inventory, copilot, { scope: 'user', name: 'scout', description: 'Looks.' }),
    );
    for (const name of ['critic', 'notes'])
      change((inventory, item) => copyToHost(inventory, item, copilot), name);
    change((inventory, item) => moveTo(inventory, item, 'user'), 'moved');
    for (const name of ['off.sh', 'quiet']) change(switchOff, name);
    assert.deepEqual(
      findingsIn(sandbox)
        .filter(({ severity }) => severity !== 'info')
        .map(({ message }) => message),
      [],
    );
    assert.ok(sandbox.has('.github/agents/critic.agent.md'));

    const task = call('task', { agent_type: 'critic', name: 'critic', description: 'Work', prompt: 'Go.' });
    const run = await runCopilot(sandbox, { script: [shell('touch ran'), task] });
    assert.deepEqual(
      ['ran', '~/guard', '~/moved', '~/off'].map((name) => sandbox.has(name)),
      [true, true, true, false],
    );
    const skills = dataOf(run, 'session.skills_loaded')
      .at(-1)
      .skills.filter(({ source }) => source !== 'builtin');
    assert.deepEqual(Object.fromEntries(skills.map(({ name, enabled }) => [name, enabled])), {
      notes: true,
      quiet: false,
      review: true,
    });
    assert.match(JSON.stringify(run.requests[0].tools), /scout/);
    assert.deepEqual(run.requests[2].tools.map(({ name }) => name).sort(), ['grep', 'view']);
  });
});
