import assert from 'node:assert/strict';
import { itemsIn } from '../../../src/analysis/inventory/item.ts';
import { explain } from '../../../src/analysis/simulation/explain.ts';
import { runHook } from '../../../src/analysis/simulation/run.ts';
import { scanSetups } from '../../../src/analysis/inventory/scan.ts';
import { itemRow } from '../../../src/health/rows/item-row.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { copyToHost } from '../../../src/setup/authoring/copy/index.ts';
import { contextOf, entry, markdown } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';

const OPTIONAL = [
  'simulator',
  'porting',
  'inspection',
  'authoring',
  'packaging',
  'publishing',
  'headless',
  'sessionStore',
  'transcript',
];
const bare = Object.fromEntries(Object.entries(HOSTS.gemini).filter(([name]) => !OPTIONAL.includes(name)));

describe('a host with no optional capability', () => {
  let inventory, hook, agent;

  before(() => {
    const context = contextOf(
      new Sandbox({
        '.gemini/settings.json': { hooks: { BeforeTool: [entry(`echo '{"a":1}'`)] } },
        '.gemini/agents/helper.md': markdown('name: helper\ndescription: Helps.'),
      }),
    );
    inventory = scanSetups(context, new Map([[bare, bare.survey(context)]]));
    [hook, agent] = inventory.files.flatMap(itemsIn);
  });

  it('has rows, which offer nothing that it lacks', () => {
    const rows = [hook, agent].map((item) => itemRow(item, inventory));
    assert.deepEqual(
      rows.map(({ kind }) => kind),
      ['hook', 'agent'],
    );
    assert.deepEqual(
      rows.map(({ actions }) => actions),
      Array(2).fill(['disable', 'move']),
    );
  });

  it('is named in the refusal of what is asked for anyway', async () => {
    const noSimulator = /Tackle cannot predict or run the hooks of Gemini CLI/;
    await assert.rejects(runHook(inventory, hook, '{}'), noSimulator);
    assert.match(explain(inventory, { kind: 'definition', file: agent.file }).obstacle, noSimulator);
    assert.throws(() => copyToHost(inventory, agent, HOSTS.claude), /cannot copy .* Gemini CLI/);
  });
});
