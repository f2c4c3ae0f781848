import assert from 'node:assert/strict';
import { LOCK, SETTINGS } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';
import { commitAll } from '../support/tasks.js';
import { Workbench } from '../support/workbench.js';

describe('Install Components, in a repository that is lived in', () => {
  const sandbox = new Sandbox({
    [SETTINGS]: { model: 'opus' },
    'package.json': { scripts: { lint: 'eslint --fix .' } },
  });
  let workbench, page;
  before(async () => {
    commitAll(sandbox);
    ({ page } = workbench = await Workbench.open(sandbox));
    await workbench.showTackle();
  });
  after(() => workbench?.close());

  it("asks first, and previews the user's own files before Tackle's", async () => {
    await workbench.runCommand('Tackle: Install Components');
    await page.locator('.quick-input-list').getByText('Runs `npm run lint`').waitFor();
    await workbench.pick('tasks');
    await workbench.chooseInstall('Only for me');
    const first = page.locator('.multiDiffEntry').filter({ visible: true }).first();
    await first.getByText('exclude', { exact: true }).waitFor();
    assert.equal(sandbox.has('.tackle'), false);
  });

  it('keeps its Install button when the notification has gone, and installs what was picked', async () => {
    await workbench.runCommand('Notifications: Clear All Notifications');
    await workbench.openFile('package.json');
    await workbench.installButton.waitFor({ state: 'detached' });
    await page.getByRole('tab', { name: /Install \(preview\)/ }).click();
    await workbench.installButton.click();
    await workbench.row(/^stop, hook, healthy/).waitFor();
    assert.deepEqual(sandbox.readJson(LOCK).packs, ['activity', 'context', 'workflow']);
    assert.deepEqual([sandbox.git('status', '--short'), sandbox.has('.tackle/hooks.yaml')], ['', false]);
  });
});
