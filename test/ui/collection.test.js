// A plugin's own repository, with more skills than a sidebar shows.
import assert from 'node:assert/strict';
import { markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

const skills = Array.from({ length: 30 }, (_, index) => [
  `skills/job-${index}/SKILL.md`,
  markdown(`description: Does job ${index} when a release is due.`),
]);
const HOOKS = 'hooks/hooks.json';

describe("a plugin's own repository in the editor", () => {
  let sandbox, workbench;
  before(async () => {
    sandbox = new Sandbox({
      '.claude-plugin/plugin.json': { name: 'kit' },
      ...Object.fromEntries(skills),
      'skills/ship/SKILL.md': markdown('name: ship\ndescription: Ships a release.').slice(0, -10),
      [HOOKS]: { hooks: { PreTooluse: [{ hooks: [{ type: 'command', command: 'echo hello >> log' }] }] } },
    });
    workbench = await Workbench.open(sandbox);
    await workbench.showTackle();
  });
  after(() => workbench?.close());

  it('counts its faults, and names them on each group', async () => {
    await workbench.row(/^Plugin kit \(source\).*2 broken, 30 healthy/).waitFor();
    await workbench.row(/^Plugin kit \(source\), Skills: 1 broken, 30 healthy/).waitFor();
    await eventually(async () => assert.match(await workbench.statusItem.innerText(), /Tackle: 2/));
  });

  it('filters by problem and kind', async () => {
    await workbench.runCommand('Tackle: Filter by Problem, Host or Kind');
    await workbench.pick('broken');
    await workbench.pick('skill');
    await workbench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await workbench.sidebar.getByText('Showing 1 of 32: broken, skill').waitFor();
    await workbench.row(/^echo, hook/).waitFor({ state: 'hidden' });
    await workbench.row(/^kit:ship, skill, broken/).waitFor();
  });

  it('finds a row that a filter and a closed group hide, by the key of the view', async () => {
    await workbench.sidebar.getByRole('tree').first().press('Control+f');
    await workbench.page.getByPlaceholder('Find a hook, skill or agent by name').fill('job-27');
    await workbench.pick('kit:job-27');
    await workbench.waitForEditor('job-27/SKILL.md');
    await workbench
      .row(/^kit:job-27, skill/)
      .and(workbench.page.locator('.selected'))
      .waitFor();
  });

  it('has a button where a message would name a command of the CLI', async () => {
    await workbench.runCommand('Tackle: Set Workflow Mode');
    await eventually(async () => {
      await workbench.runCommand('Notifications: Show Notifications');
      const message = workbench.page.locator('.notifications-center .notification-list-item');
      await message.getByText('"Tackle: Install Components" adds it').waitFor({ timeout: 2000 });
      await message.getByRole('button', { name: 'Install Components' }).waitFor({ timeout: 2000 });
    });
    await workbench.runCommand('Notifications: Clear All Notifications');
  });

  it('opens a broken row on the faulty text, and offers its fix', async () => {
    await workbench.runCommand('Tackle: Find Hook, Skill or Agent');
    await workbench.pick('echo');
    await workbench.waitForEditor(HOOKS);
    await workbench.page.locator('.part.statusbar').getByText('Ln 3, Col 5').waitFor();
    await workbench.clickAction(/^echo, hook, broken/, 'Fix…');
    await workbench.pick('Change to "PreToolUse"');
    await workbench.row(/^echo, hook, healthy/).waitFor();
    assert.deepEqual(Object.keys(sandbox.readJson(HOOKS).hooks), ['PreToolUse']);
  });

  it("takes the preview's message down when the title bar has installed", async () => {
    await workbench.runCommand('Tackle: Install Components');
    await workbench.chooseInstall();
    await workbench.installButton.click();
    await workbench.installButton.waitFor({ state: 'hidden' });
    await workbench.toast('Nothing is written yet').waitFor({ state: 'hidden' });
    await eventually(() => assert.ok(sandbox.has('.tackle/lock.json')));
  });
});
