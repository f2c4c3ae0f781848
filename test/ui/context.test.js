import assert from 'node:assert/strict';
import { runClaude } from '../support/claude.js';
import { bash } from '../support/model.js';
import { executable, Sandbox } from '../support/sandbox.js';
import { commitAll } from '../support/tasks.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

describe('a user of several hosts', () => {
  let sandbox, workbench;
  before(async () => {
    const notify = { type: 'command', command: 'node "$CLAUDE_PROJECT_DIR/notify.cjs"' };
    sandbox = new Sandbox({
      'notify.cjs': "throw new Error('No <b>webhook</b>');",
      '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [notify] }] } },
      // Its terminal UI would wait for a sign-in, so this notes how it was started.
      '~/bin/codex': executable('#!/bin/sh\nprintf %s "$PWD|$#|$1" > "$HOME/started"\nread -r line\n'),
    });
    commitAll(sandbox);
    sandbox.variables.PATH += `:${sandbox.path('~/bin')}`;
    workbench = await Workbench.open(sandbox);
    await workbench.showTackle();
  });
  after(() => workbench?.close());

  it('installs for the hosts that are found, which the picker has ticked', async () => {
    await workbench.runCommand('Tackle: Install Components');
    await workbench.page.locator('.quick-input-widget').getByText('6 Selected').waitFor();
    await workbench.chooseInstall();
    await workbench.installButton.click();
    await workbench.toast(/Tackle is installed.*approve/).waitFor();
    assert.deepEqual(Object.keys(sandbox.readJson('.tackle/lock.json').hosts), ['claude', 'codex']);
  });

  it('is told of a rate limit, and goes on in another host with the handoff, which no shell reads', async () => {
    const prompt = 'Fix the cart; $(touch hacked) `touch hacked`';
    await runClaude(sandbox, { prompt, script: [bash('ls'), bash('ls'), { status: 429 }] });
    await runClaude(sandbox, { prompt: 'Write the docs.' });
    await workbench
      .toast(/Claude Code has hit a rate limit.*Fix the cart/)
      .getByRole('button', { name: 'Continue in…' })
      .click();
    await workbench.pick('Codex CLI');
    await eventually(() => assert.ok(sandbox.read('~/started').startsWith(`${sandbox.project}|1|Go on`)));
    assert.ok(sandbox.read('~/started').includes(prompt) && !sandbox.has('hacked'));
    // It takes the focus, which would close the next test's palette.
    await workbench.page.locator('.terminal.xterm.focus').waitFor();
  });

  it('picks a session by its goal, and sees which one hit the limit', async () => {
    await workbench.runCommand('Tackle: Show Handoff');
    const rows = workbench.page.locator('.quick-input-list .monaco-list-row');
    await eventually(async () =>
      assert.match(
        (await rows.allTextContents()).join('\n'),
        /^Write the docs\..*ended · Claude Code · .*\nFix the cart; \$\(touch hacked\).*hit a rate limit · Claude Code/,
      ),
    );
    await rows.filter({ has: workbench.page.locator('.codicon-warning') }).click();
    await eventually(async () => assert.match(await workbench.editorText('.md'), /Goal > Fix the cart/));
  });

  it('sees the hook that failed each time stand out, with its message', async () => {
    await workbench.sidebar
      .getByRole('treeitem', { name: /^Tackle/ })
      .first()
      .click();
    await workbench.row(/^notify\.cjs, hook, fails each time/).waitFor();
    await workbench.row(/Error: No <b>webhook<\/b>/).waitFor();
  });

  it('runs the doctor, and reads what to do', async () => {
    await workbench.runCommand('Tackle: Run Doctor');
    await eventually(
      async () =>
        assert.match(
          await workbench.editorText('Tackle Doctor'),
          /claude probe: An event reached.*FAILED codex trust/,
        ),
      90_000,
    );
  });
});
