import assert from 'node:assert/strict';
import { runClaude } from '../support/claude.js';
import { entry } from '../support/inventory.js';
import { bash } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

const SAVED = '.tackle/tests/saved.yaml';
const guard = (word) => `if grep -q -e "${word}"; then echo "Not that." >&2; exit 2; fi\n`;

describe('a user who tests their hooks in the editor', () => {
  const sandbox = new Sandbox({
    '.claude/settings.json': {
      hooks: { PreToolUse: [entry('sh "$CLAUDE_PROJECT_DIR/guard.sh"', { matcher: 'Bash' })] },
    },
    'guard.sh': guard('--force'),
    '.tackle/tests/guard.yaml':
      '- name: no force push\n  call: Bash(git push --force)\n  expect: block\n\n- name: no new marker\n  call: Bash(touch marker)\n  expect: block\n',
  });
  let workbench, page;
  before(async () => {
    await runClaude(sandbox, { script: [bash(`touch "${sandbox.path('marker')}"`)] });
    ({ page } = workbench = await Workbench.open(sandbox));
  });
  after(() => workbench?.close());

  async function save(outcome) {
    await workbench.pick(outcome);
    await workbench.toast('Nothing is written yet').waitFor();
    await page.locator('.monaco-diff-editor').getByText(`expect: ${outcome}`).last().waitFor();
    await workbench.toast('Nothing is written yet').getByRole('button', { name: 'Save Test' }).click();
  }

  it('runs a case from the gutter, sees the expected and the actual verdict, and mends the script', async () => {
    await workbench.openFile('.tackle/tests/guard.yaml');
    await page.locator('.testing-run-glyph').nth(1).waitFor();
    await workbench.runCommand('Testing: Focus on Test Explorer View');
    await workbench.runCommand('Test: Run All Tests');
    await page.locator('.editor-instance').getByText('proceed != block').first().waitFor();
    await workbench.row(/guard.yaml \(Failed\)/).waitFor();
    await workbench.runCommand('Test: Start Continuous Run');
    sandbox.write({ 'guard.sh': guard('--force\\|marker') });
    await workbench.row(/guard.yaml \(Passed\)/).waitFor();
    await workbench.runCommand('Test: Stop Continuous Run');
  });

  it("replays a step on today's hooks, and saves it", async () => {
    sandbox.write({ 'guard.sh': guard('--force\\|marker') });
    await workbench.runCommand('Tackle: Open Timeline');
    await workbench.timeline.locator('.step').first().click();
    await workbench.timeline.getByRole('button', { name: 'Replay' }).click();
    await eventually(async () =>
      assert.match(await workbench.editorText('Replay'), /Claude Code will block the call/),
    );
    await workbench.timeline.getByRole('button', { name: 'Save as Test' }).click();
    await save('block');
    await eventually(() =>
      assert.match(sandbox.read(SAVED), /call: Bash\(touch ".\/marker"\)\n {2}expect: block/),
    );
  });

  it('saves a dry run', async () => {
    await workbench.runCommand('View: Close All Editors');
    await workbench.openFile('.claude/settings.json');
    await workbench.clickLens('Run this hook');
    await workbench.clickLens('Save as Test');
    await save('proceed');
    await eventually(() => assert.match(sandbox.read(SAVED), /call: Bash\(git status\)/));
    assert.match((await sandbox.tackle('hooks', 'test')).stdout, /4 passed, 0 failed/);
  });
});
