import assert from 'node:assert/strict';
import { runClaude, trustInClaude } from '../support/claude.js';
import { entry } from '../support/inventory.js';
import { bash } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { Workbench } from '../support/workbench.js';

describe('Trace Hooks in the editor', () => {
  it('is switched on from the tree, measures a silent hook, and is switched off again', async () => {
    const hooks = { PostToolUse: [entry('sh "$CLAUDE_PROJECT_DIR/format.sh"')] };
    const sandbox = new Sandbox({ 'format.sh': 'sleep 1', '.claude/settings.json': { hooks } });
    trustInClaude(sandbox);
    const workbench = await Workbench.open(sandbox);
    try {
      await workbench.showTackle();
      await workbench.row(/format\.sh.*not measured/).waitFor();
      await workbench.clickAction(/Hook time.*1 hook not measured/, 'Trace Hooks');
      await workbench.dialog.getByRole('button', { name: 'Trace Hooks' }).click();
      await workbench.toast('Trace Hooks is on').waitFor();

      await runClaude(sandbox, { script: [bash('ls')] });
      await workbench.row(/Hook time.*up to [\d.]+ s a tool call/).waitFor();

      await workbench.runCommand('Tackle: Trace Hooks');
      await workbench.dialog.getByRole('button', { name: 'Stop Tracing' }).click();
      await workbench.toast('Trace Hooks is off').waitFor();
      assert.equal(sandbox.has('.claude/settings.local.json'), false);
    } finally {
      await workbench.close();
    }
  });
});
