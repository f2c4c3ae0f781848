import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { runClaude, toolResults } from '../support/claude.js';
import { jsonOf, stepsOf } from '../support/installed.js';
import { bash } from '../support/model.js';
import { pathWithoutNode } from '../support/path.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

describe('on a machine without Node', () => {
  const sandbox = new Sandbox({ 'a.js': '' });
  sandbox.variables.PATH = pathWithoutNode();
  let workbench;
  after(() => workbench?.close());

  it("the install says where hooks will run, and they and the skills run on the editor's own", async () => {
    assert.match((await jsonOf(sandbox, 'install --dry-run')).summary[0], /will do nothing here/);
    const { page } = (workbench = await Workbench.open(sandbox));
    await workbench.showTackle();
    await workbench.runCommand('Tackle: Install Components');
    await workbench.chooseInstall();
    await workbench.toast(/Nothing is written yet.*run on the editor's own/).waitFor();
    await workbench.installButton.click();
    await workbench.row(/^stop, hook, healthy/).waitFor();

    await workbench.runCommand('Terminal: Create New Terminal');
    const terminal = page.locator('.terminal-wrapper.active .xterm-helper-textarea');
    await terminal.pressSequentially('printf %s "$PATH" > ~/path\n');
    const PATH = await eventually(() => sandbox.read('~/path') || assert.fail('It is not written yet.'));
    // A login shell's profile brings the system's folders back, and with them this machine's Node.
    const system = [dirname(process.execPath), '/bin', '/usr/bin', '/usr/local/bin'];
    const added = PATH.split(':').filter((folder) => !system.includes(folder));
    const env = { PATH: [sandbox.variables.PATH, ...added].join(':') };

    const run = await runClaude(sandbox, { env, script: [bash('node .claude/skills/tackle.cjs status')] });
    assert.match(JSON.stringify(run.requests[0].messages), /Codebase overview/);
    assert.match(toolResults(run)[0].content, /editor's own Node[^]*healthy +hook +stop/);
    assert.equal((await stepsOf(sandbox))[0].status, 'ok');
    assert.match((await sandbox.tackle('doctor', { env })).stdout, /ok +claude node: .*the editor's own/);
  });
});
