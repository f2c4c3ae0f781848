import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { RECIPES } from '../../src/setup/recipes/catalogue.ts';
import { installed, jsonOf, SETTINGS, succeeds } from '../support/installed.js';
import { executable, REPOSITORY, Sandbox } from '../support/sandbox.js';

const ALL_HOSTS = 'claude,codex,gemini,copilot';
const add = (sandbox, ...args) => succeeds(sandbox.tackle('hooks', 'add', ...args));
const shell = (command) => ({ tool_name: 'Bash', tool_input: { command } });
const edit = (file_path) => ({ tool_name: 'Edit', tool_input: { file_path } });

async function withRecipe(recipe, files) {
  const sandbox = new Sandbox(files);
  sandbox.git('init');
  await add(sandbox, recipe);
  const answer = async (event) => {
    const input = typeof event === 'string' ? event : JSON.stringify({ cwd: sandbox.project, ...event });
    const run = sandbox.run('node', [`.tackle/recipes/${recipe}.cjs`, 'claude'], { input });
    return JSON.parse((await succeeds(run)).stdout || '{}');
  };
  const blocked = async (events) => {
    const answers = await Promise.all(events.map(answer));
    assert.deepEqual(
      answers.filter(({ systemMessage }) => systemMessage),
      [],
    );
    return events.filter((_, index) => answers[index].hookSpecificOutput?.permissionDecision === 'deny');
  };
  return { sandbox, answer, blocked };
}

describe('tackle hooks add', () => {
  it('adds recipes that pass every rule and their own tests on each host, with nothing installed', async function () {
    this.timeout(240_000);
    const sandbox = new Sandbox();
    sandbox.git('init');
    for (const recipe of Object.keys(RECIPES)) await add(sandbox, recipe, '--host', ALL_HOSTS);
    assert.deepEqual((await jsonOf(sandbox, 'check --strict')).findings, []);
    const { cases } = await jsonOf(sandbox, 'hooks test', { timeout: 200_000 });
    assert.deepEqual(
      cases.filter(({ ok }) => !ok),
      [],
    );
    assert.equal(new Set(cases.map(({ file, host }) => file + host)).size, 20);
    assert.ok(!sandbox.has('~/.tackle/runtime'));
  });

  it('adds recipes that pass every rule where Copilot, whose input they tell apart, is not wired', async () => {
    const sandbox = new Sandbox();
    sandbox.git('init');
    for (const recipe of Object.keys(RECIPES)) await add(sandbox, recipe, '--host', 'claude');
    assert.deepEqual((await jsonOf(sandbox, 'check --strict')).findings, []);
  });

  it("shows a dry run, keeps the user's edits, and widens the tests to a new host", async () => {
    const sandbox = new Sandbox({ [SETTINGS]: { model: 'opus' } });
    const { changes } = await jsonOf(sandbox, 'hooks add notify --dry-run');
    assert.deepEqual(
      changes.map(({ action, path }) => `${action} ${path}`),
      [
        'create .tackle/recipes/notify.cjs',
        'create .tackle/recipes/lib/hook.cjs',
        'create .tackle/tests/notify.yaml',
        `change ${SETTINGS}`,
      ],
    );
    assert.ok(!sandbox.has('.tackle'));

    await add(sandbox, 'notify');
    sandbox.edit('.tackle/recipes/notify.cjs', (text) => `${text}// Mine.\n`);
    sandbox.edit(SETTINGS, (text) => text.replace('"timeout": 10', '"timeout": 5'));
    assert.deepEqual((await jsonOf(sandbox, 'hooks add notify')).changes, []);
    await add(sandbox, 'notify', '--host', 'gemini');
    assert.match(sandbox.read('.tackle/recipes/notify.cjs'), /Mine/);
    assert.match(sandbox.read('.tackle/tests/notify.yaml'), /hosts: \[claude, gemini\]/);
  });

  it('works from the runtime, and outlasts an uninstall', async () => {
    const sandbox = await installed();
    await add(sandbox, 'guard-commands', { from: sandbox.path('~/.tackle/runtime') });
    await succeeds(sandbox.tackle('uninstall'));
    assert.equal((await jsonOf(sandbox, 'hooks test')).cases.filter(({ ok }) => ok).length, 4);
  });

  it('warns where git would share the hook without its script', async () => {
    const sandbox = new Sandbox({ '.gitignore': '.tackle\n' });
    sandbox.git('init');
    assert.match(
      (await add(sandbox, 'protect-files')).stdout,
      /git ignores .*protect-files\.cjs, but not \.claude/,
    );
  });
});

describe('the recipes', () => {
  it('guard-commands blocks removing a folder that git tracks or that is outside, and leaves secrets alone', async () => {
    const { sandbox, blocked } = await withRecipe('guard-commands', {
      'lib/a.js': '',
      'out/a.js': '',
      '.env': '',
    });
    sandbox.git('add', 'lib');
    const bad = [
      'rm -rf lib',
      'cd out && rm -R ../lib',
      'rm -r /opt/app',
      'rm -r /tmp/old-build lib/*',
      'source .env; git stash clear',
    ].map(shell);
    const good = ['rm -rf out', 'rm lib/a.js', 'source .env && npm start', ' '].map(shell);
    assert.deepEqual(await blocked([...bad, ...good]), bad);
  });

  it('protect-files sees through letter case, links, wildcards and patches', async () => {
    const { sandbox, blocked } = await withRecipe('protect-files', { '.env': '', 'a.txt': '' });
    symlinkSync('.env', sandbox.path('settings'));
    const patch = '*** Begin Patch\r\n*** Update File: a.txt\r\n*** Move to: go.sum\r\n*** End Patch';
    const bad = [
      ...['.ENV', 'settings', '../other/.env'].map(edit),
      shell('rm .e*'),
      { tool_name: 'NotebookEdit', tool_input: { notebook_path: '.env.local' } },
      { tool_name: 'apply_patch', tool_input: { command: patch } },
      { tool_name: 'Edit', tool_input: patch },
    ];
    const good = [edit('src/env.js'), shell('rm *.txt'), shell('cp .env .env.example'), shell('rm -r .')];
    assert.deepEqual(await blocked([...bad, ...good]), bad);
  });

  it('a guard blocks input that it cannot read, and tells the user', async () => {
    const { answer } = await withRecipe('protect-files');
    for (const input of [
      '',
      '{"tool',
      'null',
      '{}',
      { tool_name: 'Bash' },
      { tool_name: 'Edit', tool_input: {} },
    ]) {
      const { systemMessage, hookSpecificOutput } = await answer(input);
      assert.match(systemMessage, /^The hook protect-files\.cjs could not run: /);
      assert.equal(hookSpecificOutput.permissionDecision, 'deny');
    }
  });

  it("format-on-edit runs the real Prettier with the project's settings, and reports a failure", async () => {
    const { sandbox, answer } = await withRecipe('format-on-edit', {
      'package.json': { devDependencies: { prettier: '*' } },
      '.prettierrc': { semi: false },
      'src/a.js': 'a=1;',
      'src/broken.js': 'a=(',
      '../outside.js': 'a=1;',
    });
    symlinkSync(`${REPOSITORY}/node_modules`, sandbox.path('node_modules'));
    for (const name of ['src/a.js', '../outside.js', 'deleted.js'])
      assert.deepEqual(await answer(edit(name)), {});
    assert.deepEqual([sandbox.read('src/a.js'), sandbox.read('../outside.js')], ['a = 1\n', 'a=1;']);
    assert.match(
      (await answer(edit('src/broken.js'))).systemMessage,
      /broken\.js was not formatted.*SyntaxError/,
    );
  });

  it("format-on-edit takes a Python formatter from the project's virtual environment", async () => {
    const { sandbox, answer } = await withRecipe('format-on-edit', {
      'api/pyproject.toml': '[tool.ruff]\n',
      'api/.venv/bin/ruff': executable('#!/bin/sh\necho "$1" > "$3"\n'),
      'api/src/a.py': '',
    });
    await answer(edit('api/src/a.py'));
    assert.equal(sandbox.read('api/src/a.py'), 'format\n');
  });

  it("test-before-stop takes npm's placeholder for no tests, and says so", async () => {
    const scripts = { test: 'echo "Error: no test specified" && exit 1' };
    const { answer } = await withRecipe('test-before-stop', { 'package.json': { scripts } });
    assert.match((await answer({ hook_event_name: 'Stop' })).systemMessage, /^No tests were run/);
  });

  it('notify turns to the editor where the desktop fails, and git does not see that', async () => {
    const failing = executable('#!/bin/sh\nexit 1\n');
    const { sandbox, answer } = await withRecipe('notify', {
      '~/bin/notify-send': failing,
      '~/bin/osascript': failing,
    });
    sandbox.variables.PATH = `${sandbox.path('~/bin')}:${sandbox.variables.PATH}`;
    await answer({ hook_event_name: 'Notification' });
    assert.equal(sandbox.read('.tackle/state/notification.txt'), 'The agent is waiting for you.');
    assert.doesNotMatch(sandbox.git('status', '--short', '-uall'), /state/);
  });
});
