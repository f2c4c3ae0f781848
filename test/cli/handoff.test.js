import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, utimesSync } from 'node:fs';
import { handoffs } from '../../src/packs/context/handoff/read.ts';
import { RateLimitWatcher } from '../../src/packs/context/handoff/rate-limits.ts';
import { latestTranscriptEvent } from '../../src/hosts/transcripts.ts';
import { jsonOf, snapshot, succeeds } from '../support/installed.js';
import { executable, Sandbox } from '../support/sandbox.js';
import { commitAll } from '../support/tasks.js';
import { RecordedSession } from '../support/transcript.js';
import { eventually } from '../support/wait.js';

/** What version 0.1.0 wrote for three sessions of Claude Code: one ended, one rate-limited and one killed. */
const RELEASED = JSON.parse(readFileSync(new URL('../data/handoffs-0.1.0.json', import.meta.url), 'utf8'));

let sandbox;
const begin = (prompt, id, env) => new RecordedSession(sandbox, id).begin(prompt, env);
const fileOf = ({ id }) => `.tackle/state/handoffs/claude-${id}.md`;
const listed = async () => (await jsonOf(sandbox, 'handoff --list')).sessions;
const briefly = (sessions) => sessions.map(({ goal, status }) => `${goal} ${status}`);
const stored = () => snapshot(sandbox.path('.tackle/state/handoffs'), { times: true });

async function startOutput(session = new RecordedSession(sandbox), source = 'startup', env = {}) {
  return (await session.fire('SessionStart', { source }, env)).map(({ stdout }) => stdout).join('');
}

async function withdrawnInCooldown() {
  const session = await begin('Drop the users table.');
  session.answer();
  await session.fire('Stop');
  session.ask('No, keep it.');
  session.answer();
  await session.fire('Stop');
  assert.doesNotMatch(sandbox.read(fileOf(session)), /keep it/);
  return session;
}

async function setUp() {
  sandbox = new Sandbox();
  await succeeds(sandbox.tackle('install', '--pack', 'context'));
  commitAll(sandbox);
}

describe('reading a handoff', () => {
  beforeEach(setUp);

  it('brings the text and the file up to date, once', async () => {
    const session = await withdrawnInCooldown();
    const { text } = await jsonOf(sandbox, 'handoff');
    assert.match(text, /Latest instructions\s+> No, keep it\.[^]*ended its turn\. [^\n]*\n$/);
    assert.ok(sandbox.read(fileOf(session)).startsWith(text));
    const before = stored();
    session.append({ type: 'cost-state' });
    await succeeds(sandbox.tackle('handoff'));
    assert.deepEqual(stored(), before);
  });

  it('does so before a new session is pointed to the file, and before a compacted one gets the text', async () => {
    const session = await withdrawnInCooldown();
    const [output, file] = [await startOutput(), sandbox.read(fileOf(session))];
    assert.ok(output.includes(fileOf(session)));
    // A very busy machine gets the warning.
    assert.ok(file.includes('> No, keep it.') || output.includes('not up to date'));
    await eventually(() => assert.match(sandbox.read(fileOf(session)), /> No, keep it\./));
    await session.fire('PreCompact');
    session.ask('And add an index.');
    await eventually(async () => assert.match(await startOutput(session, 'compact'), /> And add an index\./));
  });

  it('does not hold up a new session where that is slow, warns it, and finishes in the background', async () => {
    const session = await withdrawnInCooldown();
    sandbox.write({ '~/bin/git': executable('#!/bin/sh\n[ -f "$HOME/go" ] || exec sleep 60\n') });
    const env = { PATH: `${sandbox.path('~/bin')}:${sandbox.variables.PATH}` };
    assert.match(await startOutput(undefined, 'startup', env), /That file is not up to date yet/);
    sandbox.write({ '~/go': '' });
    await eventually(() => assert.match(sandbox.read(fileOf(session)), /> No, keep it\./));
  });

  it("makes one for a session that was killed in its first turn, without later sessions' files", async () => {
    const session = await begin('Fix the cart.', undefined, { CLAUDE_PID: String(spawnSync('true').pid) });
    sandbox.write({ 'mine.js': '', 'later.js': '' });
    session.answer();
    utimesSync(sandbox.path('later.js'), new Date(), new Date(Date.now() + 60_000));
    const { text, status } = await jsonOf(sandbox, 'handoff');
    assert.match(text, /> Fix the cart\.[^]*Files touched\s+- `mine\.js`\s+##[^]*no longer running/);
    assert.equal(status, 'killed');
  });

  it('keeps what it has where the transcript is gone', async () => {
    const session = await withdrawnInCooldown();
    const { text } = await jsonOf(sandbox, 'handoff');
    sandbox.remove(session.transcript);
    assert.equal((await jsonOf(sandbox, 'handoff')).text, text);
  });

  it('writes nothing in a dry run, and in an untrusted folder does not start git either', async () => {
    await withdrawnInCooldown();
    sandbox.write({ 'by-shell.js': '' });
    utimesSync(sandbox.path('by-shell.js'), new Date(), new Date(listedUntrusted()[0].timeMs));
    const before = stored();
    assert.match(await startOutput(undefined, 'startup', { TACKLE_DRY_RUN: '1' }), /left a handoff/);
    const [{ text, outdated }] = listedUntrusted();
    assert.match(text, /> No, keep it\.[^]*Files touched\s+None/);
    assert.deepEqual([outdated, stored()], ['file', before]);
    assert.match((await jsonOf(sandbox, 'handoff')).text, /by-shell\.js/);
  });
  const listedUntrusted = () => [...handoffs(sandbox.project, { isTrusted: false })];

  it('reads no transcript that a file from a clone names', async () => {
    const session = await begin('Private.');
    chmodSync(sandbox.path(`.tackle/state/sessions/claude-${session.id}.context.json`), 0o644);
    assert.deepEqual(await listed(), []);
  });

  it('notices a rewind on Codex and Gemini, though no prompt follows it', () => {
    for (const [provider, first, rewind] of [
      ['codex', { payload: { type: 'task_complete' } }, { payload: { type: 'thread_rolled_back' } }],
      ['gemini', { type: 'gemini' }, { $rewindTo: 'a' }],
    ]) {
      const event = { provider, providerRef: 's', payload: { transcript: sandbox.path('~/t.jsonl') } };
      const lines = [first, rewind].map((record) => `${JSON.stringify(record)}\n`);
      sandbox.write({ '~/t.jsonl': lines.join('') });
      assert.equal(latestTranscriptEvent(event).offset, lines[0].length);
    }
  });

  it('lists sessions by goal and prints the one that is named, which changes no order', async () => {
    const limited = await begin('Fix the\ncart.', 'ab-1');
    limited.fail();
    const ended = await begin('Write the docs.', 'ab-2');
    await ended.fire('SessionEnd');
    await new RecordedSession(sandbox, 'c').fire('SessionEnd');

    assert.match((await jsonOf(sandbox, 'handoff --session ab-1')).text, /> cart\.[^]*rate limit/);
    assert.equal((await jsonOf(sandbox, 'handoff')).session, 'ab-2');
    assert.deepEqual(briefly(await listed()), ['Write the docs. ended', 'Fix the cart. rate_limit']);
    const { stdout } = await sandbox.tackle('handoff', '--list');
    assert.match(stdout, /(just now|ago) +claude +ab-1 +hit a rate limit +Fix the cart\.\n$/);
    for (const [id, words] of [
      ['ab', /More than one session.*`tackle handoff --list`/],
      ['x', /No session/],
    ]) {
      const { code, stderr } = await sandbox.tackle('handoff', '--session', id);
      assert.deepEqual([code, words.test(stderr)], [1, true]);
    }
  });

  it('opens what version 0.1.0 wrote, and brings its killed session up to date', async () => {
    const killed = new RecordedSession(sandbox, '4dfdbb70-74a2-4abc-9128-645dc49c534c');
    killed.ask('Drop the users table.');
    killed.ask('No, keep the users table.');
    for (const [name, text] of Object.entries(RELEASED)) {
      const content = text
        .replaceAll('<project>', sandbox.project)
        .replace('<transcript>', killed.transcript);
      sandbox.write({ [name]: content });
      chmodSync(sandbox.path(name), 0o600);
    }
    const sessions = await listed();
    assert.deepEqual(briefly(sessions), [
      'Drop the users table. open',
      'Fix the cart. rate_limit',
      'Write the docs. ended',
    ]);
    assert.match(sandbox.read(sessions[0].path), /> No, keep the users table\./);
    for (const { session, path } of sessions.slice(1))
      assert.equal((await jsonOf(sandbox, `handoff --session ${session}`)).text, RELEASED[path]);
  });
});

/** Kills the hook just before its Nth step that writes or starts a program. */
const KILLER = `let left = Number(process.env.KILL_AT);
for (const [module, name] of [['fs', 'writeFileSync'], ['fs', 'renameSync'], ['child_process', 'spawnSync']]) {
  const real = require(module)[name];
  require(module)[name] = (...args) => (left-- === 0 && process.kill(process.pid, 'SIGKILL'), real(...args));
}`;

describe('a rate limit', () => {
  let watcher;
  const news = () => watcher.takeNew(sandbox.project).map(({ key, failure }) => `${key} ${failure}`);
  const report = (session, env) => session.fire('StopFailure', { error: 'rate_limit' }, env);
  beforeEach(async () => {
    await setUp();
    watcher = new RateLimitWatcher();
  });

  it('is announced once, with a handoff, at whichever step its hook is killed', async () => {
    sandbox.write({ '~/killer.cjs': KILLER });
    const NODE_OPTIONS = `--require "${sandbox.path('~/killer.cjs')}"`;
    let step = 0;
    for (let hasFinished = false; !hasFinished; step++) {
      const session = await begin('Fix the cart.', `s${step}`);
      // From its second step on the hook has saved the failure, and the transcript is not needed for it.
      const isSaved = step >= 2;
      if (!isSaved) session.fail();
      hasFinished = (await report(session, { NODE_OPTIONS, KILL_AT: String(step) }))[0].stdout !== '';
      assert.deepEqual(news(), [`claude-s${step} rate_limit`]);
      assert.match((await jsonOf(sandbox, `handoff --session s${step}`)).text, /Fix the cart[^]*rate limit/);
      await session.fire('SessionEnd');
      assert.deepEqual(news(), []);
    }
    assert.equal(step, 6);
  });

  it('is not announced again for a late hook, a late transcript, a resume or a new window, but the next one is', async () => {
    const session = await begin('Fix the cart.', 's');
    const timestamp = new Date();
    await report(session);
    assert.deepEqual(news(), ['claude-s rate_limit']);
    session.append({ isApiErrorMessage: true, error: 'rate_limit', timestamp });
    assert.deepEqual(news(), []);
    for (const [event, fields] of [['SessionEnd'], ['SessionStart', { source: 'resume' }]]) {
      await session.fire(event, fields);
      assert.deepEqual(news(), []);
    }
    session.ask('Go on.');
    assert.deepEqual([news(), briefly(await listed())], [[], ['Fix the cart. open']]);
    session.fail();
    assert.deepEqual(news(), ['claude-s rate_limit']);
    await report(session);
    watcher = new RateLimitWatcher(JSON.parse(JSON.stringify(watcher.state)));
    assert.deepEqual(news(), []);
    session.ask('Again.');
    assert.deepEqual([news(), briefly(await listed())], [[], ['Fix the cart. open']]);
  });

  it('is announced for each of the sessions that stop together, unlike an old one or another error', async () => {
    for (const error of ['rate_limit', 'server_error', 'invalid_request'])
      (await begin('Go.', error)).fail(error);
    (await begin('Go.', 'old')).append({
      isApiErrorMessage: true,
      error: 'rate_limit',
      timestamp: '2020-01-01',
    });
    assert.deepEqual(news().sort(), ['claude-rate_limit rate_limit', 'claude-server_error outage']);
  });
});
