import assert from 'node:assert/strict';
import { SETTINGS } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

describe("an author in a hook's script", () => {
  const command = 'bash "$CLAUDE_PROJECT_DIR/log.sh"';
  const sandbox = new Sandbox({
    [SETTINGS]: { hooks: { PostToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] } },
    'log.sh': 'input=$(cat)\njq -r .tool_result <<<"$input" >> log\n',
  });
  let workbench;
  before(async () => (workbench = await Workbench.open(sandbox)));
  after(() => workbench?.close());

  it('gets from the row to the faulty line, fixes it, and is offered fields', async () => {
    const { page } = workbench;
    await workbench.showTackle();
    await workbench.row(/tool_result is not sent/).click();
    await workbench.lens('PostToolUse(Bash): suspect, 1 warning').waitFor();
    await page.locator('.squiggly-warning').waitFor();
    await workbench.runCommand('Quick Fix...');
    await page.locator('.action-widget').getByText('Change to tool_response').waitFor();
    await page.keyboard.press('Enter');
    await workbench.lens('PostToolUse(Bash): healthy').waitFor();
    assert.match(sandbox.read('log.sh'), /tool_result/);

    await workbench.typeAt(3, 'jq -r <<<"$input" .tool_input');
    await page.keyboard.type('.');
    await page.locator('.suggest-widget').getByText('command', { exact: true }).waitFor();
    await page.keyboard.press('Enter');
    await eventually(async () => assert.match(await workbench.editorText('log.sh'), /\.tool_input\.command/));
  });
});
