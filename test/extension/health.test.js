import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { SETTINGS } from '../support/installed.js';
import { eventually } from '../support/wait.js';
import { emptyWorkspace, install, nodeNamed, nodes, run, shown, vscode, workspace } from './workspace.js';

const skill = (name) => `---\nname: ${name}\ndescription: Does it.\n---\n`;
const GUARD = {
  hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/tools/guard.sh' }] }] },
};

describe('the health tree', () => {
  beforeEach(emptyWorkspace);

  it('follows a skill in a new folder of the project or the home, as it comes, breaks and goes', async () => {
    for (const folder of ['.claude/skills/ship', '~/.claude/skills/ship']) {
      workspace.write({ [`${folder}/SKILL.md`]: skill('ship') });
      await shown('ship', 'healthy');
      workspace.edit(`${folder}/SKILL.md`, (text) => `\n${text}`);
      await shown('ship', 'broken');
      workspace.remove(folder);
      await shown('ship', undefined);
    }
  });

  it("follows a hook's script, down to its run bit", async () => {
    workspace.write({ [SETTINGS]: GUARD });
    await shown('guard.sh', 'broken');
    workspace.write({ 'tools/guard.sh': '#!/bin/sh\n' });
    await eventually(() => assert.match(nodeNamed('guard.sh').children[0].item.label, /executable|run bit/));
    chmodSync(workspace.path('tools/guard.sh'), 0o755);
    await shown('guard.sh', 'healthy');
  });

  it('opens the line that defines a row', async () => {
    workspace.write({ '~/.claude/settings.json': GUARD });
    const { command } = (await shown('guard.sh', 'broken')).item;
    await vscode.commands.executeCommand(command.command, ...command.arguments);
    await eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor;
      assert.match(document.lineAt(selection.start.line).text, /guard\.sh/);
    });
  });

  it('gives a missing runtime a row of its own, whose action brings it back', async () => {
    await install();
    workspace.remove('~/.tackle');
    const notice = await eventually(() => nodeNamed("Tackle's runtime is missing") ?? assert.fail());
    await shown('stop', 'healthy');
    await run('installRuntime', notice);
    assert.equal(nodeNamed(notice.item.label), undefined);
  });

  it("shows a hook's failure until it is dismissed", async () => {
    await install();
    await workspace.run('node', ['.tackle/hooks/stop.cjs'], { input: 'junk' });
    const failure = () => nodes().find(({ notice }) => notice?.failure);
    await eventually(() => assert.match(failure().item.label, /^stop\.cjs failed/));
    await run('dismissNotice', failure());
    assert.equal(failure(), undefined);
  });
});
