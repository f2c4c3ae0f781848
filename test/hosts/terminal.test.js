// What only happens in a host's terminal UI, as `tackle activity` tells it while the host stays open.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { openClaude } from '../support/claude.js';
import { execCommand, openCodex } from '../support/codex.js';
import { jsonOf, succeeds } from '../support/installed.js';
import { bash } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

/** A person reads the question first. In Codex's records, a quicker answer looks like the host's own delay. */
const READING_MS = 1000;

const HOSTS = {
  claude: { open: openClaude, asks: bash, question: /Do you want to/, onceAccepted: 'running' },
  codex: {
    open: openCodex,
    asks: (command) =>
      execCommand(command, { sandbox_permissions: 'require_escalated', justification: 'Needed.' }),
    question: /Would you like to/,
    // It records nothing between the question and the call's end.
    onceAccepted: 'waiting',
  },
};

for (const [host, { open, asks, question, onceAccepted }] of Object.entries(HOSTS)) {
  describe(`a session in the terminal UI of ${host}`, () => {
    const answers = [];
    let sandbox, terminal;
    const activity = (check) => eventually(async () => check(await jsonOf(sandbox, 'activity')));
    const lastStepIs = (status) =>
      activity(({ steps }) => {
        assert.equal(steps.at(-1).status, status);
        return steps.at(-1);
      });
    const ask = (prompt, ...script) => {
      answers.splice(0, Infinity, ...script);
      return terminal.submit(prompt);
    };

    before(async () => {
      sandbox = new Sandbox();
      sandbox.git('init');
      await succeeds(sandbox.tackle('install', '--host', host));
      terminal = await open(sandbox, () => answers.shift());
    });
    after(() => terminal?.close());

    it('counts the time until a call is accepted as waiting, not as its duration', async () => {
      const startMs = Date.now();
      await ask('Make a file.', asks('touch accepted'), { text: 'Made it.' });
      await terminal.shows(question);
      const askedMs = Date.now();
      await Promise.all([lastStepIs('waiting'), sleep(READING_MS)]);
      const lateMs = Date.now() - askedMs;
      await terminal.answer(question, 'Enter');
      await terminal.shows(/Made it\./);
      const { waitingMs, durationMs } = await lastStepIs('ok');
      assert.ok(waitingMs >= lateMs && waitingMs + durationMs <= Date.now() - startMs);
    });

    it('has a call that the user refuses as denied', async () => {
      await ask('Make another.', asks('touch refused'));
      await terminal.answer(question, 'Escape');
      assert.equal((await lastStepIs('denied')).durationMs, null);
    });

    it('has a call that Esc cuts off as interrupted', async () => {
      await ask('Take your time.', asks('touch begun; sleep 600'));
      await terminal.answer(question, 'Enter');
      await eventually(() => assert.ok(sandbox.has('begun')));
      await lastStepIs(onceAccepted);
      await terminal.answer(/esc to interrupt/, 'Escape');
      const { durationMs, waitingMs } = await lastStepIs('interrupted');
      assert.equal(durationMs === null && !waitingMs, onceAccepted === 'waiting');
    });

    it('marks a rate limit once', async () => {
      await ask('Try again.', { status: 429 });
      await activity(({ marks }) =>
        assert.equal(marks.filter(({ title }) => /rate limit/i.test(title)).length, 1),
      );
    });

    it('marks /compact once, and keeps the steps before it', async () => {
      await ask('/compact', { text: 'A summary.' });
      await terminal.shows(/compacted/i);
      await activity(({ marks, steps }) => {
        assert.equal(marks.filter(({ kind }) => kind === 'compaction').length, 1);
        assert.deepEqual(
          steps.map(({ status }) => status),
          ['ok', 'denied', 'interrupted'],
        );
      });
    });

    it('starts a new session at /clear, and keeps the old one', async () => {
      await ask('/clear');
      await ask('Start afresh.', asks('touch afresh'));
      await terminal.answer(question, 'Enter');
      await activity(({ steps }) =>
        assert.deepEqual(
          steps.map(({ status }) => status),
          ['ok'],
        ),
      );
      const { sessions } = await jsonOf(sandbox, 'activity --list');
      assert.deepEqual(
        sessions.map(({ calls }) => calls),
        [1, 3],
      );
    });
  });
}
