import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { logOf } from '../support/entries.js';
import { PipedSession, runCommand, wiredCommands } from '../support/hooks.js';
import {
  installed,
  jsonOf,
  noticesOf,
  PRE_HOOK,
  SETTINGS,
  snapshot,
  stateOf,
  stepsOf,
} from '../support/installed.js';
import { pathWithoutNode } from '../support/path.js';

const QUIET = { code: 0, stdout: '{}\n', stderr: '' };
const CALL = { tool_name: 'Read', tool_input: {}, tool_use_id: 'toolu_1' };

describe('the installed hooks', () => {
  let sandbox, session;
  beforeEach(async () => {
    sandbox = await installed();
    session = new PipedSession(sandbox, 's');
  });

  /** Runs every wired command, and returns the results by event. */
  async function fireAll(inputOf, env) {
    const events = Object.keys(sandbox.readJson(SETTINGS).hooks);
    const fire = async (event) => [
      event,
      await runCommand(sandbox, wiredCommands(sandbox, event)[0], inputOf(event), env),
    ];
    // A start that lost the race with PreCompact would be given the handoff.
    const start = await fire('SessionStart');
    const others = await Promise.all(events.filter((event) => event !== 'SessionStart').map(fire));
    return Object.fromEntries([start, ...others]);
  }
  const validInput = (event) => JSON.stringify(session.payload(event, CALL));

  function assertHarmless(results) {
    // With exit code 0, the host shows nobody what Node has printed to standard error.
    for (const [event, { code, stdout }] of Object.entries(results)) {
      assert.deepEqual({ event, code }, { event, code: 0 });
      assert.match(stdout, /^(\{\}\n)?$|"additionalContext":"Codebase overview[^"]*"/);
    }
  }

  it('lose and double nothing with 50 processes at once', async () => {
    const calls = await Promise.all(
      Array.from({ length: 50 }, (_, index) => session.start('Read', { file_path: `${index}.js` })),
    );
    await Promise.all(calls.map((call) => call.succeed()));
    const steps = await stepsOf(sandbox);
    assert.equal(
      new Set(steps.filter(({ status }) => status === 'ok').map(({ files }) => files[0])).size,
      50,
    );
    assert.equal(sandbox.read(logOf('s')).split('\n').filter(Boolean).length, 100);
  });

  it('record a call whose input is 20 MB', async () => {
    await session.call('Write', { file_path: 'big.txt', content: 'é'.repeat(10e6) });
    assert.deepEqual(
      (await stepsOf(sandbox)).map(({ status, files }) => [status, ...files]),
      [['ok', 'big.txt']],
    );
  });

  it('go on after a torn last line, which costs that line only', async () => {
    await session.call('Read', {});
    appendFileSync(sandbox.path(logOf('s')), '{"schemaVersion":1,"prov');
    await session.start('Glob', {});
    assert.deepEqual(
      (await stepsOf(sandbox)).map(({ tool }) => tool),
      ['Read', 'Glob'],
    );
  });

  it("do not take Copilot's or Cursor's calls for Claude Code's", async () => {
    await session.fire('PreToolUse', CALL, { COPILOT_CLI: '1' });
    await session.fire('PreToolUse', { ...CALL, cursor_version: '2' });
    assert.equal(sandbox.has('.tackle/state'), false);
  });

  it('show the same steps as text, by session', async () => {
    await (await session.start('Bash', { command: 'npm test' })).fail(1500, 'Exit code 3\nmore');
    await new PipedSession(sandbox, 'other').call('Read', { file_path: 'a\u001b[31m.js' }, 4, {
      agent_id: 'a',
      agent_type: 'reader',
    });
    assert.match((await sandbox.tackle('activity')).stdout, /ok +4 ms +reader › Read +a \[31m\.js\n$/);
    assert.match(
      (await sandbox.tackle('activity', '--session', 's')).stdout,
      /failed \(exit 3\) +1\.5 s +Bash +npm test\n$/,
    );
    assert.deepEqual(
      (await jsonOf(sandbox, 'activity --list')).sessions.map(({ session }) => session),
      ['other', 's'],
    );
  });

  describe('promise: a hook never breaks the agent, and its failure shows', () => {
    for (const [kind, input, cause] of [
      ['empty', '', /empty/],
      ['not JSON', 'denied: my secret', /not a JSON object/],
      ['JSON of another kind', '["denied"]', /not a JSON object/],
      ['an object with no event', '{"denied": 1}', /names no session/],
      ['20 MB of junk', 'denied'.repeat(3.4e6), /not a JSON object/],
    ]) {
      it(`with input that is ${kind}`, async () => {
        assertHarmless(await fireAll(() => input));
        assert.deepEqual(await sandbox.run(process.execPath, [PRE_HOOK], { input }), QUIET);
        const notice = (await noticesOf(sandbox, 'failure')).find(({ title }) =>
          title.startsWith('pre-tool-use.cjs'),
        );
        assert.match(notice.message, cause);
        assert.doesNotMatch(JSON.stringify(snapshot(sandbox.path('.tackle/state'))), /secret/);
      });
    }

    it('with input past the limit', async () => {
      assert.deepEqual(
        await sandbox.run(process.execPath, [PRE_HOOK], { input: Buffer.alloc(65 * 1024 * 1024, ' ') }),
        QUIET,
      );
      assert.match((await noticesOf(sandbox, 'failure'))[0].message, /limit of 64 MB/);
    });

    it('with the scripts missing', async () => {
      sandbox.remove('.tackle/hooks');
      assertHarmless(await fireAll(validInput));
      assert.equal(await stateOf(sandbox, 'stop'), 'missing');
    });

    it('with a syntax error in a script', async () => {
      for (const script of [PRE_HOOK, '.tackle/hooks/stop.cjs']) sandbox.edit(script, (text) => `${text}}`);
      assertHarmless(await fireAll(validInput));
      assert.deepEqual(
        [await stateOf(sandbox, 'pre-tool-use'), await stateOf(sandbox, 'stop')],
        ['broken', 'broken'],
      );
    });

    for (const [where, anchor] of [
      ['in the handler', 'tackle.record(event);'],
      ['before the handler', 'tackle?.handle('],
    ]) {
      it(`with an edit that throws ${where}`, async () => {
        sandbox.edit(PRE_HOOK, (text) => text.replace(anchor, `typo();\n${anchor}`));
        assertHarmless(await fireAll(validInput));
        assert.match((await noticesOf(sandbox, 'failure'))[0].message, /typo is not defined/);
      });
    }

    it('with an edit that loads a package which is not there', async () => {
      sandbox.edit(PRE_HOOK, (text) => `require('left-pad');\n${text}`);
      assertHarmless(await fireAll(validInput));
      assert.equal(await stateOf(sandbox, 'pre-tool-use'), 'broken');
    });

    it('with an entry that names a node which is gone', async () => {
      sandbox.edit(SETTINGS, (text) => text.replaceAll('; node ', '; /opt/gone/node '));
      assertHarmless(await fireAll(validInput));
      assert.equal(await stateOf(sandbox, 'pre-tool-use'), 'broken');
    });

    it('with node missing', async () => {
      const env = { PATH: pathWithoutNode() };
      assertHarmless(await fireAll(validInput, env));
      assert.equal((await noticesOf(sandbox, 'node', { env })).length, 1);
      assert.deepEqual(
        [await stateOf(sandbox, 'stop', { env }), await stateOf(sandbox, 'pre-tool-use', { env })],
        ['suspect', 'suspect'],
      );
    });

    for (const [fate, damage] of [
      ['missing', () => sandbox.remove('~/.tackle')],
      [
        'damaged',
        () =>
          ['activity', 'session', 'prompt'].forEach((name) =>
            sandbox.edit(`~/.tackle/runtime/dist/${name}.cjs`, (text) => `${text}}`),
          ),
      ],
    ]) {
      it(`with the runtime ${fate}, which SessionStart tells the user`, async () => {
        damage();
        const { SessionStart, ...others } = await fireAll(validInput);
        assert.match(JSON.parse(SessionStart.stdout).systemMessage, /Install from VSIX/);
        for (const result of Object.values(others)) assert.deepEqual(result, QUIET);
        assert.equal((await noticesOf(sandbox, 'runtime')).length, 1);
        assert.equal(await stateOf(sandbox, 'stop'), 'healthy');
      });
    }

    it('with no room on the disk', async () => {
      await session.fire('Stop');
      // A limit on file size fails each write as a full disk does, and needs no root.
      const result = await runCommand(
        sandbox,
        `ulimit -f 0; ${wiredCommands(sandbox, 'PreToolUse')[0]}`,
        validInput('PreToolUse'),
      );
      assert.deepEqual(result, QUIET);
      assert.match((await noticesOf(sandbox, 'failure'))[0].message, /disk was full/);
    });

    it('with a file where the state folder should be', async () => {
      sandbox.write({ '.tackle/state': '' });
      assertHarmless(await fireAll(validInput));
      assert.equal((await noticesOf(sandbox, 'log')).length, 1);
    });
  });

  describe('promise: logs are safe to share', () => {
    it('hold no contents, output, prompt or secret', async () => {
      const token = `ghp_${'canary1'.repeat(5)}`;
      const response = { tool_response: { stdout: 'canary', file: { content: 'canary' } } };
      for (const [tool, input] of [
        ['Write', { file_path: 'a.js', content: 'canary' }],
        ['Edit', { file_path: 'a.js', old_string: 'canary', new_string: 'canary' }],
        [
          'Bash',
          { command: `curl -H "X: ${token}" -u me:canary https://example.com/canary`, description: 'canary' },
        ],
        ['Bash', { command: 'cat > .env <<END\ncanary\nEND' }],
        ['Grep', { pattern: 'canary' }],
        ['Glob', { pattern: token }],
        ['PowerShell', { command: 'echo "C:\\" "; canary"' }],
        ['Agent', { description: 'canary', prompt: 'canary' }],
        ['Skill', { skill: 'look', args: 'canary' }],
        ['WebFetch', { url: 'https://me:canary@example.com/canary?canary', prompt: 'canary' }],
        ['WebSearch', { query: 'canary' }],
        ['mcp__db__query', { sql: 'canary', command: 'canary' }],
      ]) {
        const call = await session.start(tool, input);
        await Promise.all([call.succeed(1, response), call.fail(1, 'Exit code 1\ncanary')]);
      }
      await session.fire('Stop', { last_assistant_message: 'canary' });
      assert.equal((await stepsOf(sandbox)).length, 12);
      assert.doesNotMatch(JSON.stringify(snapshot(sandbox.root)), /canary/);
    });

    it('hold nothing that an edited hook has thrown', async () => {
      sandbox.edit(PRE_HOOK, (text) => text.replace('tackle.record(event);', "throw new Error('canary');"));
      await session.fire('PreToolUse', CALL);
      assert.equal((await noticesOf(sandbox, 'failure'))[0].message, 'It threw Error.');
    });

    it('are pruned by age when a session starts', async () => {
      for (const [name, days] of [
        ['old', 31],
        ['recent', 29],
      ]) {
        sandbox.write({ [logOf(name)]: '' });
        utimesSync(sandbox.path(logOf(name)), new Date(), new Date(Date.now() - days * 86_400_000));
      }
      await session.fire('SessionStart');
      assert.deepEqual(readdirSync(sandbox.path('.tackle/state/activity')).sort(), [
        'claude-recent.jsonl',
        'claude-s.jsonl',
      ]);
    });

    it('are for their owner only, and git ignores them', async () => {
      sandbox.git('init');
      await session.call('Read', {});
      const modes = ['.tackle/state', '.tackle/state/activity', logOf('s')].map(
        (path) => statSync(sandbox.path(path)).mode & 0o777,
      );
      assert.deepEqual(modes, [0o700, 0o700, 0o600]);
      assert.doesNotMatch(sandbox.git('status', '--porcelain', '--untracked-files=all'), /state/);
    });

    it("stay in their folder, whatever a session's id", async () => {
      await new PipedSession(sandbox, '../../../../x').call('Read', {});
      assert.deepEqual(readdirSync(sandbox.path('.tackle/state/activity')), ['claude-____________x.jsonl']);
    });

    for (const link of ['.tackle/state', '.tackle/state/activity', logOf('s'), '.tackle/state/.gitignore']) {
      it(`are not written through a link at ${link}`, async () => {
        mkdirSync(sandbox.path('~/out'));
        mkdirSync(join(sandbox.path(link), '..'), { recursive: true });
        symlinkSync(sandbox.path(/\.\w+$/.test(link) ? '~/out/file' : '~/out'), sandbox.path(link));
        assert.deepEqual(await session.fire('PreToolUse', CALL), [QUIET]);
        assert.deepEqual(readdirSync(sandbox.path('~/out')), []);
      });
    }
  });
});
