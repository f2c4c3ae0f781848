import assert from 'node:assert/strict';
import { appendFileSync, symlinkSync } from 'node:fs';
import {
  callOf,
  doneLine,
  entry,
  HISTORY,
  linesOf,
  logOf,
  longSession,
  runLine,
} from '../support/entries.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

const HOUR = 3_600_000;
const TAX = '.claude/worktrees/tax';
const done = (endMs, fields, payload) =>
  entry('PostToolUse', endMs, {
    calls: [callOf(`c${endMs}`, { outcome: 'ok', durationMs: 1000, ...fields })],
    ...payload,
  });
const FAILS = { tool: 'Bash', summary: 'npm test', outcome: 'failed', exitCode: 1 };
const SESSION = [
  done(1000, { files: ['a.js'] }),
  done(3000, { tool: 'Grep', summary: 'src' }, { agent: { id: 'x', type: 'reviewer' } }),
  entry('StopFailure', 4000, { cause: 'rate_limit' }),
  ...[1000, 3000, 5000].map((time) => done(HOUR + time, FAILS)),
];

describe('the timeline', () => {
  const sandbox = new Sandbox({
    'a.js': 'of main\n',
    [logOf('s')]: linesOf(SESSION),
    [HISTORY]: runLine(3500, { actions: [{ name: 'lint', status: 'success', message: '<b>clean</b>' }] }),
  });
  let workbench, timeline, grid, pane;
  const same = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));
  const rows = () =>
    grid.locator('[aria-level]').evaluateAll((all) => all.map((row) => row.ariaLabel.split(',')[0]));
  const selected = async () =>
    (await grid.getByRole('row', { selected: true }).getAttribute('aria-label')).split(',')[0];
  const press = async (...keys) => {
    for (const key of keys) await grid.press(key);
  };
  const button = (name) => timeline.getByRole('button', { name, exact: true }).first();
  const list = (name) => timeline.getByRole('combobox', { name });
  const [FIRST_TURN, SECOND_TURN] = [
    [
      'Turn 1',
      'Read a.js',
      'Subagent reviewer',
      'Grep src',
      'Workflow: taskComplete',
      'Stopped by a rate limit',
    ],
    ['Turn 2', ...Array(3).fill('Bash npm test')],
  ];

  before(async () => {
    ({ timeline } = workbench = await Workbench.open(sandbox, {
      settings: { 'files.simpleDialog.enable': true },
    }));
    [grid, pane] = [timeline.getByRole('treegrid'), timeline.getByRole('complementary')];
    await workbench.runCommand('Tackle: Open Timeline');
  });
  after(() => workbench?.close());

  it('shows turns, lanes and marks, and flags a call that keeps failing', async () => {
    await same(rows, [...FIRST_TURN, ...SECOND_TURN]);
    await timeline.getByRole('button', { name: 'has failed 3 times in a row: Bash npm test' }).waitFor();
    await pane.getByText('2 turns · 1 subagent').waitFor();
  });

  it('does not let an idle hour squash the calls, and zooms by button, key and wheel', async () => {
    const bar = grid.getByRole('row', { name: /^Grep/ }).locator('.bar');
    const fitted = (await bar.boundingBox()).width;
    const zoomIs = (factor) => same(async () => Math.round((await bar.boundingBox()).width / fitted), factor);
    assert.ok(fitted > 20);
    await grid.getByText('Grep').click();
    await button('Zoom in').click();
    await zoomIs(2);
    await press('+');
    await zoomIs(4);
    await press('0');
    await zoomIs(1);
    await bar.hover();
    await workbench.page.keyboard.down('Control');
    await workbench.page.mouse.wheel(0, -200);
    await workbench.page.keyboard.up('Control');
    await zoomIs(2);
    await press('0');
  });

  it('is worked by keyboard', async () => {
    await press('Home', 'n');
    await same(selected, 'Bash npm test');
    await press('ArrowLeft', 'ArrowLeft');
    await same(rows, [...FIRST_TURN, 'Turn 2']);
    await press('ArrowRight', 'ArrowUp', 'ArrowUp', ' ');
    await pane.getByText('<b>clean</b>').waitFor();
    await press('Escape');
    await pane.waitFor({ state: 'detached' });
  });

  it('searches and filters', async () => {
    await press('/');
    await workbench.page.keyboard.type('TEST');
    await same(rows, SECOND_TURN);
    await timeline.getByRole('status').getByText('3 calls found').waitFor({ state: 'attached' });
    const LANE = ['Turn 1', 'Subagent reviewer', 'Grep src'];
    for (const [name, label, expected] of [
      ['Tool', 'Grep', LANE],
      ['Status', 'failed', SECOND_TURN],
      ['File', 'a.js', ['Turn 1', 'Read a.js']],
      ['Agent', 'reviewer', LANE],
    ]) {
      await button('Clear the filters').click();
      await list(name).selectOption({ label });
      await same(rows, expected);
    }
    await button('Clear the filters').click();
  });

  it('tells a screen reader of a new failure, and of nothing else', async () => {
    const said = async () => (await timeline.getByRole('status').allTextContents()).join('');
    appendFileSync(sandbox.path(logOf('s')), linesOf([done(HOUR + 7000, { summary: 'fine' })]));
    await timeline.getByText('6 calls', { exact: true }).waitFor();
    await same(said, '');
    appendFileSync(sandbox.path(logOf('s')), linesOf([done(HOUR + 9000, FAILS)]));
    await same(said, 'Bash npm test failed (exit 1), 4 times in a row. 4 failures in all.');
  });

  it('exports a trace, by default not into the project', async () => {
    await button('Export').click();
    await workbench.pick('Trace');
    await workbench.page
      .locator('.quick-input-widget')
      .getByRole('button', { name: /^(OK|Export)$/ })
      .click();
    await workbench.toast('claude-s.trace.json').waitFor();
    assert.deepEqual(
      sandbox.readJson('~/claude-s.trace.json'),
      JSON.parse((await sandbox.tackle('activity', '--format', 'trace')).stdout),
    );
    await workbench.runCommand('Notifications: Clear All Notifications');
  });

  it('follows new calls, lets go on a scroll, and takes hold again at the end', async () => {
    const isFollowing = () => button('Follow').getAttribute('aria-pressed');
    const add = async (index) => {
      appendFileSync(sandbox.path(logOf('long')), longSession(index, index + 1));
      await timeline.getByText(`${index + 1} calls`, { exact: true }).waitFor();
    };
    const top = () => grid.evaluate((element) => element.scrollTop);
    sandbox.write({ [logOf('long')]: longSession(0, 200) });
    await workbench.pickSession('Latest session');
    await grid.getByText('step 199', { exact: true }).hover();
    const atFirst = await top();
    await add(200);
    assert.ok((await top()) > atFirst);

    await workbench.page.mouse.wheel(0, -500);
    await same(isFollowing, 'false');
    await add(201);
    const left = await top();
    await add(202);
    assert.equal(await top(), left);
    await workbench.page.mouse.wheel(0, 5000);
    await same(isFollowing, 'true');
  });

  it("opens a file in its session's worktree, and none outside it", async () => {
    sandbox.git('init');
    sandbox.git('commit', '--allow-empty', '-m', 'Begin');
    sandbox.git('worktree', 'add', '-b', 'tax', TAX);
    symlinkSync(sandbox.path('a.js'), sandbox.path(`${TAX}/link.js`));
    sandbox.write({
      [`${TAX}/a.js`]: 'of the worktree\n',
      [`${TAX}/${logOf('w', 'codex')}`]: doneLine('a', 0, { files: ['a.js', 'link.js', '../../../a.js'] }),
    });
    await timeline.getByRole('button', { name: 'A newer session' }).click();
    await timeline.getByRole('button', { name: /Codex CLI · tax/ }).waitFor();
    await same(() => grid.getByRole('button').allTextContents(), ['a.js', 'link.js']);
    await button('link.js').click();
    await workbench.toast('link.js is outside the project').waitFor();
    await button('a.js').click();
    await eventually(async () => assert.match(await workbench.editorText('tax/a.js'), /of the worktree/));
  });
});
