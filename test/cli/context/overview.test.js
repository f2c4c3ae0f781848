import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { likelyCoreModules } from '../../../src/packs/context/summary/core-modules.ts';
import { isIndexing, lockPath, readSummary } from '../../../src/packs/context/summary/saved.ts';
import { REPOSITORY, Sandbox } from '../../support/sandbox.js';
import { eventually } from '../../support/wait.js';
import { committed, SHOP } from './shop.js';

const PATIENT = { waitMs: 60_000, maxLength: 2000 };

/** In a process of its own, as a hook is. It ends only when that process has, and its pipes are closed. */
async function overviewOf(sandbox, options, env = {}) {
  const script = `import { overview } from './src/packs/context/overview.ts';
    process.stdout.write(await overview(process.argv[1], ${JSON.stringify(options)}));`;
  const args = ['--import=tsx', '--input-type=module', '-e', script, sandbox.project];
  const { stdout, stderr } = await sandbox.run(process.execPath, args, { cwd: REPOSITORY, env });
  assert.equal(stderr, '');
  return stdout;
}

describe('the overview', () => {
  it('maps the project as it is now, within the length', async () => {
    const sandbox = committed();
    const lines = [
      'Codebase overview: 7 files.',
      'Languages: JavaScript (4), Python (1)',
      'Folders: jobs/ (1), src/ (3), test/ (1)',
      'Entry points: src/server.js',
      'Main modules (and how many files import them), with their main symbols:',
      '- src/money.js (2): formatMoney',
      '- src/cart.js (1): Cart',
      '- src/server.js: checkout',
      '- jobs/mail.py: retry_failed_deliveries',
    ];
    assert.equal(await overviewOf(sandbox, PATIENT), lines.join('\n'));
    sandbox.edit('src/money.js', (text) => text.replace('formatMoney', 'price'));
    const shorter = lines.slice(0, -1).join('\n').replace('formatMoney', 'price');
    assert.equal(await overviewOf(sandbox, { ...PATIENT, maxLength: shorter.length + 5 }), shorter);
  });

  it('names the main modules where nothing is imported', async () => {
    const sandbox = new Sandbox({
      'Cart.java': 'public class Cart {\n  Tax tax;\n}',
      'Tax.java': 'public class Tax {}',
      'run.js': 'function main() {}',
      'CartTest.java': 'public class CartTest {}',
    });
    assert.match(
      await overviewOf(sandbox, PATIENT),
      /:\n- Tax.java: Tax\n- Cart.java: Cart\n- run.js: main$/,
    );
  });

  it('answers without the index when time is short, and the work goes on after its process has ended', async () => {
    const sandbox = committed();
    assert.match(await overviewOf(sandbox, { ...PATIENT, waitMs: 10 }), /goes on in the background/);
    await eventually(() =>
      assert.ok(readSummary(sandbox.project).finishedAt && !isIndexing(sandbox.project)),
    );
    assert.equal(readSummary(sandbox.project).modules[0].path, 'src/money.js');
    assert.match(await overviewOf(sandbox, { ...PATIENT, waitMs: 10 }), /^Codebase overview: 7 files\.\n/);
  });

  it('can tell the core modules before anything is indexed', async () => {
    const modules = await likelyCoreModules(new Sandbox(SHOP).project, Object.keys(SHOP));
    assert.deepEqual(
      modules.map(({ path, exports }) => `${path} ${exports}`),
      ['src/money.js formatMoney', 'src/cart.js Cart'],
    );
  });

  it('starts no second indexer, but takes over from one that was killed', async () => {
    const sandbox = committed();
    const lock = lockPath(sandbox.project);
    mkdirSync(lock, { recursive: true });
    const soon = Date.now() / 1000 + 5;
    utimesSync(lock, soon, soon);
    assert.match(
      await overviewOf(sandbox, { ...PATIENT, waitMs: 1000 }),
      /in the background[^]*JavaScript \(4\)/,
    );
    assert.deepEqual(readdirSync(`${lock}/..`), ['indexer.lock']);
    utimesSync(lock, 1, 1);
    assert.match(await overviewOf(sandbox, PATIENT), /\(2\): formatMoney/);
  });

  it('leaves no trace in a dry run, and still answers where it cannot write', async () => {
    const sandbox = committed();
    assert.match(await overviewOf(sandbox, PATIENT, { TACKLE_DRY_RUN: '1' }), /JavaScript \(4\)/);
    assert.ok(!sandbox.has('.tackle'));
    assert.match(
      await overviewOf(new Sandbox({ ...SHOP, '.tackle': '' }), PATIENT),
      /not brought up to date[^]*JavaScript/,
    );
  });

  it("is empty for a project with only Tackle's own files", async () => {
    const sandbox = new Sandbox({ '.tackle/hooks/stop.cjs': 'stop();', '.claude/settings.json': {} });
    assert.equal(await overviewOf(sandbox, PATIENT), '');
  });
});
