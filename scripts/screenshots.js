// Takes the pictures of the README and the docs: the packaged extension, the real editor and the real host.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installPackages } from './lib/packages.js';
import { ROOT } from './lib/run.js';
import { packageVsix } from './lib/vsix.js';

await packageVsix();
installPackages('test/hosts');
const { SAMPLE_FILES } = await import('./lib/sample.js');
const { runSampleSession } = await import('./lib/sample-session.js');
const { trustInClaude } = await import('../test/support/claude.js');
const { Sandbox } = await import('../test/support/sandbox.js');
const { commitAll } = await import('../test/support/tasks.js');
const { Workbench } = await import('../test/support/workbench.js');

const shop = new Sandbox(SAMPLE_FILES, { name: 'shop' });
commitAll(shop);
trustInClaude(shop);
const workbench = await Workbench.open(shop, {
  window: { width: 1280, height: 720 },
  settings: {
    'workbench.colorTheme': 'Default Dark Modern',
    'editor.minimap.enabled': false,
    'breadcrumbs.enabled': false,
    'editor.autoSurround': 'never',
    'editor.autoClosingQuotes': 'never',
    'editor.quickSuggestions': false,
    'editor.stickyScroll.enabled': false,
    'window.title': 'shop',
  },
});
const { page } = workbench;
const hover = page.locator('.monaco-editor .monaco-hover');

/** The walkthrough shows these, so they ship in the .vsix. */
const SHIPPED = ['health', 'preview', 'timeline'];

async function shoot(name) {
  // The palette would take the place of an open question, menu or hover.
  if (
    !(await page.locator('.quick-input-widget, .action-widget').or(hover).filter({ visible: true }).count())
  )
    await workbench.runCommand('Notifications: Clear All Notifications');
  await page.mouse.move(20, 500);
  await sleep(1000);
  const folder = SHIPPED.includes(name) ? 'media/screenshots' : 'docs/images';
  await page.screenshot({ path: join(ROOT, folder, `${name}.png`) });
}

await workbench.showTackle();
const { x, width } = await workbench.sidebar.boundingBox();
await page.mouse.move(x + width, 400);
await page.mouse.down();
await page.mouse.move(x + 400, 400);
await page.mouse.up();

await workbench.row(/^format\.sh,/).click();
await workbench.lens('Run this hook').waitFor();
await workbench.runCommand('Go to Next Problem in Files (Error, Warning, Info)');
await shoot('health');

// From here on, the steps of the getting-started page.
await shop.tackle('check', '--fix');
await workbench.runCommand('View: Close All Editors');
await workbench.row(/^format\.sh, hook, healthy/).waitFor();
await workbench.row(/^guard\.sh,/).click();
await workbench.lens('Run this hook').waitFor();
await shoot('healthy');
const matcher = page.locator('.view-line').getByText('"Bash"', { exact: true });
await matcher.dblclick();
await page.keyboard.insertText('bash');
await page.keyboard.press('ControlOrMeta+S');
await workbench.row(/^guard\.sh, hook, broken/).waitFor();
await page.mouse.move(20, 500);
await workbench.lens('broken').waitFor();
await workbench.runCommand('Show or Focus Hover');
await hover.getByText('never runs this hook').waitFor();
await shoot('broken');
await page.keyboard.press('Escape');
await page.keyboard.press('ControlOrMeta+.');
await page.locator('.action-widget').getByText('Bash').first().waitFor();
await shoot('quick-fix');
await page.keyboard.press('Enter');
await matcher.waitFor();
await page.keyboard.press('ControlOrMeta+S');
await workbench.row(/^guard\.sh, hook, healthy/).waitFor();

await workbench.runCommand('View: Close All Editors');
await workbench.clickAction(/^guard\.sh,/, 'Run This Hook');
await page.getByText('Exit code 0').waitFor();
await page.locator('.view-line').getByText('"git status"').click();
for (const key of ['End', 'Shift+Home']) await page.keyboard.press(key);
await page.keyboard.insertText('"command": "rm -rf /",');
await workbench.lens('Run with this payload').click();
await page.getByText('Exit code 2').waitFor();
await shoot('run-hook');
await workbench.runCommand('View: Close All Editor Groups');

await workbench.runCommand('Tackle: Install Components');
await page.getByPlaceholder('What should be installed?').waitFor();
await shoot('install');
await workbench.chooseInstall();
await shoot('preview');
await workbench.installButton.click();
await workbench.toast('Tackle is installed').getByRole('button', { name: 'Open Timeline' }).click();
await workbench.runCommand('View: Toggle Primary Side Bar Visibility');
await page.setViewportSize({ width: 1280, height: 916 });
await runSampleSession(shop);
await workbench.timeline.getByRole('row', { name: /^Turn 2, .* 3 calls/ }).waitFor();
await shoot('timeline');
await workbench.timeline
  .getByRole('row', { name: /blocked, at/ })
  .getByText('Bash')
  .click();
await shoot('step');
await workbench.close();
