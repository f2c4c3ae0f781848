// Takes the screenshots in media/screenshots: the packaged extension, the real editor and the real host.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installPackages } from './lib/packages.js';
import { ROOT } from './lib/run.js';
import { packageVsix } from './lib/vsix.js';

await packageVsix();
installPackages('test/hosts');
const { addTasks, SAMPLE_FILES } = await import('./lib/sample.js');
const { runClaude, trustInClaude } = await import('../test/support/claude.js');
const { bash, call, calls } = await import('../test/support/model.js');
const { Sandbox } = await import('../test/support/sandbox.js');
const { Workbench } = await import('../test/support/workbench.js');

const shop = new Sandbox(SAMPLE_FILES, { name: 'shop' });
shop.git('init');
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

async function shoot(name) {
  await workbench.runCommand('Notifications: Clear All Notifications');
  await page.mouse.move(20, 500);
  await sleep(1000);
  await page.screenshot({ path: join(ROOT, `media/screenshots/${name}.png`) });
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

await workbench.runCommand('Tackle: Preview Install or Update');
await workbench.toast('Nothing is written yet').waitFor();
await workbench.runCommand('Collapse All Diffs');
await page
  .locator('.multiDiffEntry')
  .filter({ hasText: 'settings.json' })
  .locator('.collapse-button')
  .click();
await shoot('preview');

await workbench.runCommand('View: Close All Editors');
await workbench.runCommand('Tackle: Install Components');
await workbench.toast('Tackle is installed').getByRole('button', { name: 'Open Timeline' }).click();
await addTasks(shop);
const file = (name) => ({ file_path: shop.path(name) });
const script = [
  call('Grep', { pattern: 'total', path: 'src' }),
  calls(['Read', file('src/cart.js')], ['Read', file('src/tax.js')], ['Read', file('test/cart.test.js')]),
  call('Edit', { ...file('src/tax.js'), old_string: '120', new_string: '119' }),
  bash('npm test'),
  call('Edit', { ...file('test/cart.test.js'), old_string: '3.6', new_string: '3.57' }),
  bash('npm test'),
  call('Agent', {
    description: 'Review the tax change',
    prompt: 'Review it.',
    subagent_type: 'reviewer',
    run_in_background: false,
  }),
  call('Read', file('src/tax.js')),
  call('Glob', { pattern: 'test/**/*.js' }),
  { text: 'It is sound.' },
  bash('git add src/tax.js test/cart.test.js'),
  bash('git push origin main'),
  bash('npm test && sleep 8'),
];
const session = runClaude(shop, { script: (_, index) => sleep(700, script[index]) });
await workbench.timeline.getByText('sleep 8').waitFor();
await shoot('timeline');
await session;
await workbench.close();
