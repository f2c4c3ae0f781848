import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { isTrusted } from '../../../src/packs/workflow/trust.ts';
import { LoggedAgent } from '../../support/agent.js';
import { jsonOf, snapshot, succeeds } from '../../support/installed.js';
import { executable, Sandbox } from '../../support/sandbox.js';
import { taskFile, tasks } from '../../support/tasks.js';
import { eventually } from '../../support/wait.js';
import {
  actionOf,
  CONFIG,
  hooksOf,
  runsOf,
  statusesOf,
  subjectsOf,
  TOKEN,
  work,
  workflowProject,
} from '../../support/workflow.js';

const EPIC = { e: { type: 'epic' }, s: { type: 'story', epic: 'e' }, a: { story: 's' } };
const outline = ({ status, actions }) => [
  status,
  ...actions.map((action) => `${action.name} ${action.status}`),
];
const boundariesOf = async (sandbox, options) =>
  (await hooksOf(sandbox, options)).filter((hook) => /story|epic/.test(hook));
const hasEnded = (pid) => assert.match(readOr(`/proc/${pid}/stat`), /^$|\) Z/);

function readOr(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

describe('workflow hooks, when things go wrong', () => {
  it('go on after a failed action, and hand the task to commands only in variables', async () => {
    const title = '$(touch pwned) `touch pwned` "x"';
    const names = 'TASK_ID TASK_TITLE TASK_TYPE TASK_NOTES STORY_ID EPIC_ID BOUNDARY_TYPE SESSION_MODE';
    const sandbox = await workflowProject({
      board: { ...EPIC, a: { story: 's', type: 'bug', title: `'${title}'` } },
      config: `hooks:\n  post-task: {actions: [bad, show]}\n  post-story: {actions: [show]}\nactions:\n  bad: {run: exit 3}\n  show:\n    run: printenv ${names} | paste -sd '|' >> seen\n`,
    });
    await succeeds(work(sandbox, 'a', {}, '--notes', '; touch pwned'));
    assert.deepEqual(outline((await runsOf(sandbox))[1]), ['warning', 'bad failed', 'show success']);
    assert.equal(
      sandbox.read('seen'),
      ['', 'story'].map((type) => `a|${title}|bug|; touch pwned|s|e|${type}|supervised\n`).join(''),
    );
    assert.ok(!sandbox.has('pwned'));
  });

  it('pause on a failed test, keep its output out of tasks and history, and pass the boundary once it is mended', async () => {
    const sandbox = await workflowProject({
      board: EPIC,
      files: { Makefile: `test:\n\t@echo LOUD ${TOKEN.replace('_', '_""')}; test -f mended\n` },
    });
    const { code, stdout } = await work(sandbox, 'a', { 'new.txt': '' });
    assert.equal(code, 1);
    assert.match(
      stdout,
      /^a +blocked[^]*LOUD \[redacted\][^]*Changed since it started: new\.txt[^]*PAUSED in post-story.*\n.*Stop now.*\n$/,
    );
    assert.deepEqual(await hooksOf(sandbox), ['pre-task', 'post-task', 'post-story', 'on-error']);
    assert.deepEqual(outline((await runsOf(sandbox))[2]), [
      'failed',
      'test failed',
      'mini-audit skipped',
      'audit-gate skipped',
    ]);
    assert.deepEqual(await statusesOf(sandbox), { a: 'blocked', s: 'pending', e: 'pending' });
    assert.match(
      sandbox.read(taskFile('a')),
      /## Notes\n\n- Failed: post-story: test failed: `make test` exited with 2\..*\n$/,
    );
    const loud = Object.entries(snapshot(sandbox.path('.tackle'))).filter(([, [text]]) =>
      text.includes('LOUD'),
    );
    assert.deepEqual(loud.map(([path]) => /^state\/workflow\/(\w+)\//.exec(path)?.[1]).sort(), [
      'news',
      'output',
    ]);
    assert.match(
      sandbox.read(/output is in (\S+)\./.exec((await actionOf(sandbox, 'test')).message)[1]),
      /LOUD \[redacted\]/,
    );

    await succeeds(work(sandbox, 'a', { mended: '' }));
    assert.deepEqual(await boundariesOf(sandbox), ['post-story', 'post-story', 'post-epic']);
  });

  it('record `task fail` in one redacted line, and name a way back that loses nothing', async () => {
    const sandbox = await workflowProject({ files: { 'old.txt': '1', 'mine.txt': '1', from: '1' } });
    sandbox.write({ 'mine.txt': '2' });
    const agent = new LoggedAgent(sandbox, 'one');
    await agent.task('start', 'a');
    await agent.write({ 'old.txt': '2', "it's new.txt": '' });
    await agent.shell('git mv from to');
    const { stdout } = await succeeds(
      sandbox.tackle('task', 'fail', 'a', '--reason', `Denied\nfor ${TOKEN}`),
    );
    assert.match(sandbox.read(taskFile('a')), /## Notes\n\n- Failed: Denied for \[redacted\]\n$/);
    assert.deepEqual(outline((await runsOf(sandbox))[1]), [
      'success',
      'log-error success',
      'block-task success',
      'recover success',
    ]);
    assert.equal(sandbox.read('old.txt'), '2');
    await succeeds(sandbox.run('sh', ['-c', /in a stash: (.*)/.exec(stdout)[1]]));
    assert.deepEqual(
      [sandbox.read('old.txt'), sandbox.has("it's new.txt"), sandbox.read('mine.txt')],
      ['1', false, '2'],
    );
    assert.deepEqual([sandbox.has('from'), sandbox.has('to')], [true, false]);
    assert.ok(!JSON.stringify(snapshot(sandbox.path('.tackle'))).includes(TOKEN));
  });

  it('end all that an action has started, on a timeout and on Ctrl-C, and hold no lock meanwhile', async () => {
    const config = (timeout) =>
      `hooks:\n  pre-task: {actions: [slow]}\nactions:\n  slow:\n    timeout: ${timeout}\n    run: (setsid sleep 100 & echo $! > daemon); env -i setsid sleep 100 & echo $! > pid; wait\n`;
    const sandbox = await workflowProject({ board: { a: {}, b: {} }, config: config(1) });
    assert.match(
      (await sandbox.tackle('task', 'start', 'a')).stdout,
      /slow \(failed\).*past its timeout of 1 s/,
    );
    for (const name of ['pid', 'daemon']) await eventually(() => hasEnded(sandbox.read(name).trim()));

    sandbox.remove('pid');
    sandbox.write({ [CONFIG]: config(100) });
    const drive = async (child) => {
      await eventually(() => assert.ok(sandbox.read('pid')));
      await tasks(sandbox, 'add', 'Meanwhile');
      child.kill('SIGINT');
    };
    assert.match((await sandbox.tackle('task', 'start', 'b', { drive })).stdout, /was interrupted/);
    await eventually(() => hasEnded(sandbox.read('pid').trim()));
  });

  it('do not loop when actions change tasks, or when on-error fails itself', async () => {
    const sandbox = await workflowProject({
      config: `hooks:\n  post-task: {actions: [again, fatal]}\n  on-error: {actions: [fatal]}\nactions:\n  fatal: {run: exit 1, critical: true}\n  again:\n    run: echo >> count; T="node .claude/skills/tackle.cjs task"; $T start a; $T done a\n`,
    });
    await work(sandbox, 'a');
    assert.equal(sandbox.read('count'), '\n');
    assert.deepEqual(
      (await runsOf(sandbox)).map(({ hook, status }) => `${hook} ${status}`),
      ['pre-task success', 'post-task failed', 'pre-task success', 'post-task skipped', 'on-error failed'],
    );
  });

  it('pass no boundary that an action has just given another task', async () => {
    const sandbox = await workflowProject({
      board: EPIC,
      config: `hooks:\n  post-story: {actions: [more]}\nactions:\n  more:\n    run: '! mkdir once || node .claude/skills/tackle.cjs task add More --epic $EPIC_ID'\n`,
    });
    await succeeds(sandbox.tackle('task', 'done', 'a'));
    assert.deepEqual(await boundariesOf(sandbox), ['post-story']);
    await tasks(sandbox, 'done', (await tasks(sandbox, 'next'))[0].id);
    assert.deepEqual(await boundariesOf(sandbox), ['post-story', 'post-epic']);
  });

  it('pass a boundary once: under concurrent writers, after reopening, and in a clone', async () => {
    const ids = ['a', 'b', 'c', 'd'];
    const sandbox = await workflowProject({
      board: { ...EPIC, ...Object.fromEntries(ids.map((id) => [id, { story: 's' }])) },
    });
    sandbox.git('clone', '.', '../clone');
    await Promise.all([...ids, 'a', 'd'].map((id) => tasks(sandbox, 'done', id)));
    assert.equal((await hooksOf(sandbox)).filter((hook) => hook === 'post-task').length, ids.length);
    await work(sandbox, 'a');
    assert.deepEqual(await boundariesOf(sandbox), ['post-story', 'post-epic']);

    sandbox.git('commit', '-am', 'Done');
    sandbox.git('-C', '../clone', 'pull');
    await succeeds(work(sandbox, 'b', {}, { cwd: '../clone' }));
    assert.deepEqual(await hooksOf(sandbox, { cwd: '../clone' }), ['pre-task', 'post-task']);

    await tasks(sandbox, 'done', (await tasks(sandbox, 'add', 'More', '--story', 's'))[0].id);
    assert.equal((await boundariesOf(sandbox)).length, 4);
  });

  it("run none of a clone's commands until it is trusted, whatever it ships", async () => {
    const origin = await workflowProject({
      board: EPIC,
      config:
        'mode: auto\nhooks:\n  pre-task: {actions: [own, lint, verify-clean]}\nactions:\n  own: {run: touch ran}\n  verify-clean: {run: touch ran}\n',
      files: { Makefile: 'test:\n\ttouch ran\nlint:\n\ttouch ran\n' },
    });
    origin.git('clone', '.', '../clone');
    const clone = Object.assign(new Sandbox(), origin, { project: origin.path('../clone') });
    cpSync(origin.path('~/.tackle/trusted'), clone.path('.tackle/trusted'), { recursive: true });
    clone.write({ '.git/hooks/commit-msg': executable('#!/bin/sh\ntouch ran\n') });
    assert.match((await work(clone, 'a', { 'new.txt': '' })).stdout, /commit \(skipped\).*not trusted/);
    assert.deepEqual(
      [clone.has('ran'), subjectsOf(clone), (await jsonOf(clone, 'hooks')).trusted],
      [false, ['Work'], false],
    );

    origin.git('worktree', 'add', '../tree');
    origin.write({ '../copy/.git': origin.read('../tree/.git') });
    assert.deepEqual(
      ['../tree', '../copy'].map((name) => isTrusted(origin.environment, origin.path(name))),
      [true, false],
    );
  });

  it('report a bad configuration by line, and change and run nothing on it', async () => {
    const sandbox = await workflowProject({
      board: { ...EPIC, b: {}, c: {} },
      config:
        'mode: auto\nhooks:\n  post-task:\n    actions: [sync, commit, own, detect-spike]\n  pre-comit: {}\nactions:\n  own: {run: touch ran}\n',
      files: { Makefile: 'test:\n\ttouch ran\n' },
    });
    assert.match(
      (await work(sandbox, 'a', { 'new.txt': '' })).stdout,
      /hooks\.yaml:5: hooks has no pre-comit/,
    );
    assert.deepEqual(outline((await runsOf(sandbox))[1]), [
      'warning',
      'sync skipped',
      'commit skipped',
      'own skipped',
      'detect-spike success',
    ]);
    assert.deepEqual([sandbox.has('ran'), subjectsOf(sandbox)], [false, ['Work']]);
    assert.deepEqual(
      (await jsonOf(sandbox, 'check')).findings.filter(({ file }) => file === CONFIG).map(({ line }) => line),
      [5],
    );
    assert.equal((await sandbox.tackle('hooks')).code, 1);
    assert.deepEqual((await jsonOf(sandbox, 'task done b')).workflow.loop, { goesOn: false, next: 'c' });
  });

  it('do not fire without their pack', async () => {
    const sandbox = new Sandbox({ [taskFile('a')]: '---\ntitle: A\n---\n' });
    await succeeds(sandbox.tackle('install', '--pack', 'tasks'));
    await succeeds(work(sandbox, 'a'));
    assert.ok(!sandbox.has('.tackle/state/workflow'));
    assert.match((await sandbox.tackle('hooks')).stderr, /pack is not installed/);
  });
});
