import assert from 'node:assert/strict';
import { entry, markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

describe('an author who uses several hosts', () => {
  const COPY = '.codex/agents/critic.toml';
  const sandbox = new Sandbox({
    '.claude/agents/critic.md': markdown('name: critic\ndescription: Finds faults.\ntools: Read\ncolor: red'),
    '.codex/hooks.json': { hooks: { Stop: [entry('true')] } },
  });
  let workbench;
  before(async () => (workbench = await Workbench.open(sandbox)));
  after(() => workbench?.close());

  it('sees the step that a hook waits for', async () => {
    await workbench.showTackle();
    await workbench.row(/hook, inactive, Stop, Codex CLI/).waitFor();
    await workbench.row(/type \/hooks/).waitFor();
  });

  it('copies an agent only after agreeing that it can do more there', async () => {
    await workbench.runCommand('Tackle: Copy to Host…');
    await workbench.pick('critic');
    await workbench.pick('Codex CLI');
    await workbench.dialog.getByText(/cannot limit an agent's tools[^]*left out: color/).waitFor();
    assert.equal(sandbox.has(COPY), false);
    await workbench.dialog.getByRole('button', { name: 'Copy with More Rights' }).click();
    await eventually(() => assert.match(sandbox.read(COPY), /^name = "critic"/));
    await workbench.row(/critic, agent, healthy, Codex CLI/).waitFor();
  });
});
