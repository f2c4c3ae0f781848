import assert from 'node:assert/strict';
import { markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';
import { skillUse, transcriptOf } from '../support/transcript.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

const DEPLOY = '.claude/skills/deploy/SKILL.md';

describe('someone whose skill is not used', () => {
  const sandbox = new Sandbox({
    [DEPLOY]: markdown('description: Ships a release.\ndisable-model-invocation: true'),
    '.claude/skills/notes/SKILL.md': markdown('description: Sorts notes by date.'),
    '.claude/skills/sql/SKILL.md': markdown('description: Tunes slow queries.'),
    '.claude/skills/tables/SKILL.md': markdown('description: Lines up the columns of Markdown tables.'),
  });
  let workbench;
  before(async () => (workbench = await Workbench.open(sandbox)));
  after(() => workbench?.close());

  it('sees why on its row and its lens', async () => {
    await workbench.showTackle();
    await workbench.openFile(sandbox.path(DEPLOY));
    await workbench.lens('not offered: user-only').waitFor();
    sandbox.write({ [transcriptOf(sandbox)]: skillUse(sandbox.project, 'notes', 'deploy') });
    await workbench.row(/^deploy, .*user-only, 1 use/).waitFor({ timeout: 60_000 });
    await workbench.clickLens('not offered: user-only, 1 use');
    await eventually(async () =>
      assert.match(await workbench.editorText('Why is it not used'), /disable-model-invocation hides it/),
    );
  });

  it('disables the costliest of the unused ones from their list', async () => {
    await workbench.runCommand('Tackle: Show Unused Skills');
    const rows = workbench.page.locator('.quick-input-list .monaco-list-row');
    await eventually(async () =>
      assert.match((await rows.allTextContents()).join('|'), /^tables~\d+ tokens[^|]*\|sql~\d+ tokens[^|]*$/),
    );
    await rows.first().hover();
    await rows.first().getByRole('button', { name: 'Disable' }).click();
    await rows.first().getByText('disabled').waitFor();
    assert.deepEqual(sandbox.readJson('.claude/settings.local.json'), { skillOverrides: { tables: 'off' } });
  });
});
