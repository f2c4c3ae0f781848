import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { installed, LOCK, PRE_HOOK, SETTINGS, SKILL, snapshot } from '../support/installed.js';
import { executable, Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

describe('workspaces of other kinds', () => {
  let workbench;
  afterEach(() => workbench?.close());

  it('promise: opening a clone runs none of its code, and changes nothing until it is trusted', async () => {
    const sandbox = await installed();
    const ran = sandbox.path('~/ran');
    const touch = executable(`#!/bin/sh\ntouch '${ran}'\n`);
    sandbox.remove('~/.tackle');
    sandbox.remove(SKILL);
    sandbox.edit(PRE_HOOK, (text) => `require('fs').writeFileSync(${JSON.stringify(ran)}, '');\n${text}`);
    const command = `"$CLAUDE_PROJECT_DIR"/node "$(touch '${ran}')"`;
    sandbox.write({
      node: touch,
      '.claude/settings.local.json': { hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } },
    });
    const before = snapshot(sandbox.project);

    workbench = await Workbench.open(sandbox, { trusted: false });
    await workbench.showTackle();
    await workbench.row(/^pre-tool-use, hook, modified/).waitFor();
    await workbench.row(/runtime is missing/).waitFor();
    await workbench.runCommand('Tackle: Update All');
    await workbench.toast('Restricted Mode').waitFor();
    await workbench.runCommand('Notifications: Clear All Notifications');
    await workbench.openFile(sandbox.path('.claude/settings.local.json'));
    await workbench.clickLens('Run this hook');
    await workbench.toast('Restricted Mode').waitFor();
    assert.equal(sandbox.has('~/.tackle'), false);

    await workbench.runCommand('Workspaces: Manage Workspace Trust');
    await workbench.page
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await eventually(() => assert.ok(sandbox.has('~/.tackle/runtime/package.json')));
    await workbench.row(/runtime is missing/).waitFor({ state: 'detached' });
    assert.deepEqual(snapshot(sandbox.project), before);
    assert.equal(sandbox.has('~/ran'), false);
  });

  it('shows each folder of several, installs into the one picked, and asks before following a link', async () => {
    const skill = '---\ndescription: Does it.\n---\n';
    const sandbox = new Sandbox({
      'api/.claude/skills/deploy/SKILL.md': skill,
      'web/.claude/skills/lint/SKILL.md': skill,
      '~/[x](command:y).json': '{}',
      'both.code-workspace': { folders: [{ path: 'api' }, { path: 'web' }] },
    });
    symlinkSync(sandbox.path('~/[x](command:y).json'), sandbox.path(`web/${SETTINGS}`));
    workbench = await Workbench.open(sandbox, { workspace: sandbox.path('both.code-workspace') });
    await workbench.showTackle();
    await workbench.row(/^deploy, skill, healthy/).waitFor();
    await workbench.row(/^lint, skill, healthy/).waitFor();

    await workbench.runCommand('Tackle: Install Components');
    await workbench.pick('web');
    await workbench.chooseInstall();
    await workbench.installButton.click();
    await workbench.dialog.getByText('[x](command:y).json').waitFor();
    assert.equal(sandbox.has(`web/${LOCK}`), false);
    await workbench.dialog.getByRole('button', { name: 'Write Through Link' }).click();
    await workbench.row(/^stop, hook, healthy/).waitFor();
    assert.deepEqual([sandbox.has(`api/${LOCK}`), sandbox.has(`web/${LOCK}`)], [false, true]);
  });
});
