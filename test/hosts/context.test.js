import assert from 'node:assert/strict';
import { readdirSync, utimesSync } from 'node:fs';
import { RateLimitWatcher } from '../../src/packs/context/handoff/rate-limits.ts';
import { runClaude } from '../support/claude.js';
import { PipedSession } from '../support/hooks.js';
import { installed, jsonOf, snapshot } from '../support/installed.js';
import { bash, call } from '../support/model.js';
import { addTask, commitAll, tasks } from '../support/tasks.js';
import { eventually } from '../support/wait.js';

const CODE = {
  'src/cart.js': 'export function cartTotal(items) {\n  return items.length;\n}\n',
  'src/checkout.js': "import { cartTotal } from './cart.js';\nexport const checkout = () => cartTotal([]);\n",
};
const seen = ({ requests }) => JSON.stringify(requests.at(-1).messages);
const handoffIn = async (sandbox) => (await jsonOf(sandbox, 'handoff')).text;

describe('the context hooks, on Claude Code', () => {
  let sandbox;
  beforeEach(async () => {
    sandbox = await installed(CODE);
    commitAll(sandbox);
  });

  it('give an overview, leave a redacted handoff, and point the next session to it', async () => {
    const id = await addTask(sandbox, 'Add a discount');
    await tasks(sandbox, 'start', id);
    // On a busy machine the hook would rather answer without the index than be late.
    await sandbox.tackle('structure', '--index-only', sandbox.project);
    const run = await runClaude(sandbox, {
      prompt: 'Add a discount. The staging password is hunter2!',
      script: [
        call('Write', { file_path: sandbox.path('src/discount.js'), content: '// canary' }),
        bash('echo "" > by-shell.txt'),
        bash('node src/missing.js --token hunter2'),
      ],
    });
    assert.match(JSON.stringify(run.requests[0].messages), /src\/cart\.js.*cartTotal/);
    const handoff = await handoffIn(sandbox);
    assert.match(handoff, /## Goal\s+> Add a discount\./);
    assert.match(handoff, new RegExp(`## Tasks\\s+- \`${id}\` \\(in progress\\) Add a discount`));
    assert.match(handoff, /## Files touched\s+- `src\/discount\.js`\s+- `by-shell\.txt`\s+##/);
    assert.match(handoff, /## Commands that failed\s+- `node … --token …` \(exit 1\)/);
    assert.match(handoff, /## Why the session stopped\s+The session ended/);
    assert.doesNotMatch(JSON.stringify(snapshot(sandbox.path('.tackle'))), /hunter2/);
    assert.doesNotMatch(sandbox.git('status', '--short', '-uall'), /state/);

    const next = seen(await runClaude(sandbox));
    assert.ok(next.includes(`.tackle/state/handoffs/claude-${run.init.session_id}.md`));
    assert.doesNotMatch(next, /## Goal/);
  });

  it('carry an instruction across a /compact whose summary drops it', async () => {
    const afterCompaction = async () => {
      await runClaude(sandbox, { prompt: 'Speed up the cart.' });
      await runClaude(sandbox, { prompt: 'Prices stay in øre.', args: ['-c'] });
      await runClaude(sandbox, { prompt: 'Go on.', args: ['-c'] });
      await runClaude(sandbox, {
        prompt: '/compact',
        args: ['-c'],
        script: [{ text: '<summary>Cart work.</summary>' }],
      });
      return seen(await runClaude(sandbox, { prompt: 'And now?', args: ['-c'] }));
    };
    assert.match(await afterCompaction(), /Cart work\.[^]*> Prices stay in øre\./);
    await sandbox.tackle('disable', 'context-start');
    assert.doesNotMatch(await afterCompaction(), /øre/);
  });

  it('leave out a prompt that the user has taken back, and catch up with an open session on request', async () => {
    const { init, events } = await runClaude(sandbox, { prompt: 'Speed up the cart.' });
    const resume = ['--resume', init.session_id];
    await runClaude(sandbox, { prompt: 'Drop the users table.', args: resume });
    const rewind = ['--resume-session-at', events.findLast(({ type }) => type === 'assistant').uuid];
    let meanwhile;
    const script = async (_, index) => {
      if (index === 0) return bash('sleep 1');
      meanwhile = await handoffIn(sandbox);
    };
    await runClaude(sandbox, { prompt: 'Add an index.', args: [...resume, ...rewind], script });
    assert.match(meanwhile, /Speed up the cart[^]*Add an index[^]*still open/);
    assert.doesNotMatch(meanwhile + (await handoffIn(sandbox)), /Drop/);
  });

  it('have what the user said last, in a session that is killed within the cooldown', async () => {
    let host;
    const say = (content) =>
      host.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`);
    const drive = async (child) => {
      host = child;
      say('Drop the users table.');
      child.stdout.on('data', (text) => text.includes('"type":"result"') && say('No, keep it.'));
    };
    const script = async (_, index) => {
      if (index === 0) return undefined;
      await eventually(() =>
        assert.match(
          JSON.stringify(snapshot(sandbox.path('~/.claude/projects'))),
          /user..,..content..:..No, keep it\...},/,
        ),
      );
      host.kill('SIGKILL');
    };
    await runClaude(sandbox, { drive, script });
    assert.match(
      await handoffIn(sandbox),
      /> Drop the users table\.[^]*> No, keep it\.[^]*no longer running/,
    );
  });

  for (const [status, failure, words] of [
    [429, 'rate_limit', /rate limit/],
    [503, 'outage', /outage/],
    [529, 'outage', /outage/],
  ]) {
    it(`take a ${status} for ${failure}, even where the host exits before its StopFailure hook has run`, async () => {
      if (status !== 529) await sandbox.tackle('disable', 'stop-failure');
      await runClaude(sandbox, {
        prompt: 'Fix the cart.',
        script: (_, index) => (index ? { status } : bash('ls')),
      });
      assert.match((await handoffIn(sandbox)).split('stopped')[1], words);
      const announced = new RateLimitWatcher().takeNew(sandbox.project);
      assert.deepEqual(
        announced.map((each) => each.failure),
        [failure],
      );

      await runClaude(sandbox, { prompt: 'Again.', args: ['-c'] });
      assert.match(await handoffIn(sandbox), /stopped\s+The session ended/);
    });
  }

  it('write at most one handoff in three minutes as turns end, and always on the other events', async () => {
    const session = new PipedSession(sandbox);
    const pathOf = ({ id }) => sandbox.path(`.tackle/state/handoffs/claude-${id}.md`);
    const prompts = [];
    const isWrittenOn = async (event, fields, on = session) => {
      prompts.push({ type: 'user', message: { content: `Prompt ${prompts.length}.` } });
      sandbox.write({
        '~/t.jsonl': `\ufeff${prompts.map((line) => JSON.stringify(line)).join('\r\n')}\r\n{"torn`,
      });
      await on.fire(event, { transcript_path: sandbox.path('~/t.jsonl'), ...fields });
      return sandbox.read(pathOf(on)).includes(`Prompt ${prompts.length - 1}.`);
    };
    assert.deepEqual([await isWrittenOn('Stop'), await isWrittenOn('Stop')], [true, false]);
    utimesSync(pathOf(session), new Date(), new Date(Date.now() - 181_000));
    assert.ok(await isWrittenOn('Stop'));
    assert.ok(await isWrittenOn('PreCompact', { trigger: 'auto' }));
    assert.ok(await isWrittenOn('StopFailure', { error: 'rate_limit' }));
    assert.ok(await isWrittenOn('SessionEnd'));
    assert.match(await handoffIn(sandbox), /rate limit/);
    assert.ok(await isWrittenOn('Stop', {}, new PipedSession(sandbox)));

    await new PipedSession(sandbox, '../../opened-and-closed').fire('SessionEnd');
    assert.equal(readdirSync(sandbox.path('.tackle/state/handoffs')).length, 3);
    assert.match(await handoffIn(sandbox), /Prompt 0\./);
  });
});
