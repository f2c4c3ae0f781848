import assert from 'node:assert/strict';
import { runClaude, toolResults } from '../support/claude.js';
import { installed, PRE_HOOK, snapshot, loggedStepsOf, untilLogged, succeeds } from '../support/installed.js';
import { bash, call } from '../support/model.js';
import { pathWithoutNode } from '../support/path.js';

const hookResponses = ({ events }) => events.filter(({ subtype }) => subtype === 'hook_response');

describe("Tackle's components, on Claude Code", () => {
  let sandbox;
  beforeEach(async () => (sandbox = await installed({ 'src/a.js': '' })));

  const DAMAGE = {
    'all is well': () => {},
    'the scripts are missing': () => sandbox.remove('.tackle/hooks'),
    'the runtime is missing': () => sandbox.remove('~/.tackle'),
    'node is missing': () => (sandbox.variables.PATH = pathWithoutNode()),
    'the log cannot be written': () => sandbox.write({ '.tackle/state': '' }),
    'the scripts exit 2': () =>
      sandbox.write({ [PRE_HOOK]: 'process.exit(2)', '.tackle/hooks/stop.cjs': 'process.exit(2)' }),
  };
  for (const [state, damage] of Object.entries(DAMAGE)) {
    it(`cost the agent no call, turn or word when ${state}`, async () => {
      damage();
      const run = await runClaude(sandbox, {
        script: [call('Write', { file_path: sandbox.path('made'), content: 'x'.repeat(300_000) })],
      });
      assert.deepEqual([run.code, run.requests.length, sandbox.has('made')], [0, 2, true]);
      assert.ok(hookResponses(run).length > 0);
      assert.deepEqual(
        hookResponses(run).filter(({ outcome }) => outcome === 'error'),
        [],
      );
      assert.doesNotMatch(
        JSON.stringify(run.requests.at(-1).messages),
        /\.tackle\/hooks|hook (error|success)/,
      );
    });
  }

  it('tell the user how to get a missing runtime', async () => {
    sandbox.remove('~/.tackle');
    await runClaude(sandbox);
    assert.match(
      JSON.stringify(snapshot(sandbox.path('~/.claude/projects'))),
      /hook_system_message[^}]*Install from VSIX/,
    );
  });

  it('put what an edited hook returns with `replace` before the model', async () => {
    sandbox.edit('.tackle/hooks/session-start.cjs', (text) =>
      text.replace('tackle.replace(', "tackle.replace('Mind the gap.', "),
    );
    assert.match(JSON.stringify((await runClaude(sandbox)).requests[0].messages), /Mind the gap\./);
  });

  it('log no prompt, contents or output', async () => {
    sandbox.write({ 'notes.txt': 'canary-inside' });
    await runClaude(sandbox, {
      prompt: 'canary',
      script: [
        call('Read', { file_path: sandbox.path('notes.txt') }),
        bash(`${untilLogged(2)}; cat notes.txt; exit 1`),
        { text: 'canary' },
      ],
    });
    assert.equal((await loggedStepsOf(sandbox)).length, 2);
    assert.doesNotMatch(JSON.stringify(snapshot(sandbox.path('.tackle'))), /canary-inside/);
    // A handoff is no log: it is there to keep what the user asked for.
    const holders = Object.entries(snapshot(sandbox.path('.tackle'))).filter(([, [text]]) =>
      text.includes('canary'),
    );
    assert.deepEqual(
      holders.map(([name]) => name).filter((name) => !name.startsWith('state/handoffs/')),
      [],
    );
  });

  it('let /tackle-hooks read health and activity after cd, with no permission and no tackle on PATH', async () => {
    const named = ({ messages }) =>
      Array.from(JSON.stringify(messages).matchAll(/Run `(node .*?)`/g), ([, command]) =>
        JSON.parse(`"${command}"`),
      );
    const script = (request, index) => [bash('cd src'), ...named(request).map(bash)][index];
    const run = await runClaude(sandbox, { prompt: '/tackle-hooks', allowTools: false, script });
    const [, status, activity] = toolResults(run).map(({ content }) => content);
    assert.deepEqual(run.events.find(({ type }) => type === 'result').permission_denials, []);
    assert.match(status, /healthy +hook +pre-tool-use/);
    assert.match(activity, /ok .* Bash +cd src/);
  });

  it('are off for the host once disabled, and on again once enabled', async () => {
    const useThem = async (command) => {
      for (const id of ['tackle-hooks', 'pre-tool-use', 'post-tool-use'])
        await succeeds(sandbox.tackle(command, id));
      const { init } = await runClaude(sandbox, {
        script: [bash(command === 'enable' ? untilLogged() : 'ls')],
      });
      return [init.skills.includes('tackle-hooks'), (await loggedStepsOf(sandbox)).length];
    };
    assert.deepEqual(await useThem('disable'), [false, 0]);
    assert.deepEqual(await useThem('enable'), [true, 1]);
  });
});
