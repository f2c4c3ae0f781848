// Follows docs/guide/write-a-hook.md, with the code that it shows.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { succeeds } from '../support/installed.js';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

const GUIDE = readFileSync(join(REPOSITORY, 'docs/guide/write-a-hook.md'), 'utf8');
const codeIn = (language) => new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(GUIDE)[1];

describe('a user who follows "Write, debug and test a hook"', () => {
  const sandbox = new Sandbox({ '.claude/settings.json': {}, 'a.js': '' });
  let workbench, page;
  before(async () => {
    sandbox.git('init');
    ({ page } = workbench = await Workbench.open(sandbox));
  });
  after(() => workbench?.close());

  it('writes a hook, runs it on a payload of their own, and saves that as a test', async () => {
    await workbench.runCommand('Tackle: New Hook');
    await workbench.pick('Write your own…');
    await workbench.pick('PreToolUse');
    await workbench.answer('For which tool name?', 'Bash');
    await workbench.pick('Project');
    await workbench.pick('A new Node script');
    await workbench.answer('What is the script called?', 'no-skip');
    await eventually(async () => assert.match(await workbench.activeTab(), /no-skip\.cjs/));
    await workbench.typeAt(3, codeIn('js').replaceAll('\n', ' '));
    await workbench.runCommand('File: Save');

    await workbench.openFile('.claude/settings.json');
    await workbench.lens('What fires?').waitFor();
    await workbench.clickLens('Run this hook');
    await page
      .locator('.view-line')
      .getByText('git status')
      .first()
      .dblclick({ position: { x: 50, y: 5 } });
    await page.keyboard.insertText('commit --no-verify');
    await workbench.clickLens('Run with this payload');
    await page
      .locator('.view-line')
      .getByText(/will.block.the.call/)
      .first()
      .waitFor();
    await workbench.clickLens('Save as Test');
    await workbench.pick('block');
    await workbench.toast('Nothing is written yet').getByRole('button', { name: 'Save Test' }).click();
    await eventually(() => assert.match(sandbox.read('.tackle/tests/saved.yaml'), /git commit --no-verify/));
  });

  it('adds a recipe after a preview, and runs all the tests', async () => {
    await workbench.runCommand('View: Close All Editors');
    await workbench.runCommand('Tackle: New Hook');
    await workbench.pick('guard-commands');
    await workbench.toast('Nothing is written yet').waitFor();
    assert.ok(!sandbox.has('.tackle/recipes'));
    await workbench.toast('Nothing is written yet').getByRole('button', { name: 'Add' }).click();
    await workbench.toast('guard-commands is added').getByRole('button', { name: 'Open Tests' }).click();

    sandbox.write({ '.tackle/tests/no-skip.yaml': codeIn('yaml') });
    await workbench.runCommand('Testing: Focus on Test Explorer View');
    await workbench.openFile('.tackle/tests/no-skip.yaml');
    await page.locator('.testing-run-glyph').nth(1).waitFor();
    await workbench.runCommand('Test: Run All Tests');
    for (const name of ['guard-commands', 'no-skip', 'saved'])
      await workbench.row(new RegExp(`${name}.yaml \\(Passed\\)`)).waitFor();
  });

  it('is told in the editor that the agent is done', async () => {
    await succeeds(sandbox.tackle('hooks', 'add', 'notify'));
    await succeeds(sandbox.tackle('hooks', 'run', 'notify', '--event', 'Stop'));
    await workbench.toast('my café: The agent is done.').waitFor();
  });
});
