import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { COPILOT_OFFLINE, runCopilot, shell } from '../../support/copilot.js';
import { markdown } from '../../support/inventory.js';
import { jsonOf, snapshot, succeeds } from '../../support/installed.js';
import { call, calls } from '../../support/model.js';
import { putOnPath } from '../../support/programs.js';
import { Sandbox } from '../../support/sandbox.js';
import { addTask, commitAll, tasks } from '../../support/tasks.js';

const WIRING = '.github/hooks/tackle.json';
const briefly = ({ tool, status, files, exitCode, agent }) =>
  [tool, status, ...files, exitCode ?? [], agent ?? []].flat().join(' ');
const task = (agent_type) => call('task', { agent_type, name: 'work', description: 'Work', prompt: 'Look.' });

async function installedWith(args, files) {
  const sandbox = new Sandbox({ 'src/cart.js': 'export function cartTotal() {}\n', ...files });
  commitAll(sandbox);
  await succeeds(sandbox.tackle('install', ...args));
  return sandbox;
}

describe("Tackle's components, on Copilot", () => {
  it('installed for Claude Code too, brief once, record each call once, and leave a handoff', async () => {
    const sandbox = await installedWith(['--host', 'claude', '--host', 'copilot']);
    commitAll(sandbox);
    const id = await addTask(sandbox, 'Water the office ferns');
    const path = sandbox.path('src/cart.js');
    const run = await runCopilot(sandbox, {
      cwd: 'src',
      args: ['--allow-all-paths'],
      prompt: 'Please water the office ferns',
      script: [
        shell(`node ../.agents/skills/tackle.cjs task start ${id}`),
        calls(['view', { path }], ['view', { path: sandbox.path('gone.js') }]),
        call('edit', { path, old_str: 'cartTotal', new_str: 'fernTotal' }),
        task('explore'),
        call('glob', { pattern: '*.js' }),
        { text: 'Found.' },
        shell('cat gone.txt'),
        { text: 'canary' },
      ],
    });
    const first = JSON.stringify(run.requests[0]);
    assert.deepEqual(
      [/most urgent pending tasks/g, /Codebase overview/g, /<name>tackle-search</g].map(
        (text) => first.match(text)?.length,
      ),
      [1, 1, 1],
    );
    assert.equal(run.requests.length, 8);

    const expected = [
      'bash failed 1',
      'bash ok',
      'edit ok src/cart.js',
      'glob ok explore',
      'task ok',
      'view failed gone.js',
      'view ok src/cart.js',
    ];
    const steps = async () => (await jsonOf(sandbox, 'activity')).steps.map(briefly).sort();
    assert.deepEqual(await steps(), expected);
    assert.deepEqual((await tasks(sandbox, 'show', id))[0].files, ['src/cart.js']);
    assert.match(
      (await jsonOf(sandbox, 'handoff')).text,
      /Goal\s+> Please water the office ferns\n[^]*`src\/cart\.js`[^]*`cat gone\.txt` \(exit 1\)/,
    );
    const logs = sandbox.path('.tackle/state/activity');
    assert.match(readdirSync(logs).join(), /^copilot-[^,]*$/);
    assert.doesNotMatch(JSON.stringify(snapshot(logs)), /canary|Please/);

    putOnPath(sandbox, 'copilot');
    const { components, notices } = await jsonOf(sandbox, 'status');
    assert.deepEqual([components.filter(({ state }) => state !== 'healthy'), notices], [[], []]);
    await succeeds(sandbox.tackle('check', '--strict'));
    const doctor = await sandbox.tackle('doctor', { env: COPILOT_OFFLINE });
    assert.equal(doctor.code, 0, doctor.stdout);
    assert.match(doctor.stdout, /ok +copilot probe/);

    sandbox.remove('~/.copilot/session-state');
    assert.deepEqual(await steps(), expected, 'The log alone has the same.');
  });

  it('never deny a call: with no runtime, a script that is gone or exits with 2, or no node', async () => {
    const sandbox = await installedWith(['--host', 'claude', '--host', 'copilot']);
    const works = async (name, options) => {
      const script = [shell(`touch ${name}`), task('tackle-reader'), shell(`touch ${name}-in-agent`)];
      const { code, requests } = await runCopilot(sandbox, { script, ...options });
      assert.deepEqual([code, sandbox.has(name)], [0, true]);
      assert.doesNotMatch(JSON.stringify(requests), /Denied by|Cannot find module|Tackle's runtime/);
    };
    sandbox.remove('~/.tackle');
    await works('no-runtime');
    sandbox.write({ '.tackle/hooks/pre-tool-use.cjs': 'console.error("No."); process.exit(2)' });
    sandbox.remove('.tackle/hooks/read-only-guard.cjs');
    await works('broken');
    sandbox.edit(WIRING, (text) => text.replaceAll('"node ', '"no-node '));
    await works('no-node');
  });

  it('installed only for me, leave git as it was, and tell of a rate limit', async () => {
    const sandbox = await installedWith(['--local'], {
      '.github/agents/a.agent.md': markdown('description: A.'),
    });
    assert.deepEqual(
      [sandbox.git('status', '--short'), sandbox.has('.claude'), sandbox.has(WIRING)],
      ['', false, false],
    );
    let handoff;
    await runCopilot(sandbox, {
      prompt: 'Fix the total',
      // By the host's second try, its hooks for the first have run.
      script: async (_, index) => {
        if (index === 2) handoff = (await jsonOf(sandbox, 'handoff')).text;
        return [shell('true'), { status: 429 }][index];
      },
    });
    assert.match(handoff, /Fix the total[^]*rate limit/);
    assert.doesNotMatch((await jsonOf(sandbox, 'handoff')).text, /rate limit/i);
  });
});

describe("Copilot's transcripts, with nothing installed", () => {
  it('tell blocked from denied, and give the diff, the tokens and the uses of a skill', async () => {
    const answer = '{"permissionDecision":"deny","permissionDecisionReason":"Not that."}';
    const sandbox = new Sandbox({
      '.github/hooks/a.json': {
        hooks: { PreToolUse: [{ bash: `if grep -q secret; then echo '${answer}'; fi` }] },
      },
      '.github/skills/review/SKILL.md': markdown(
        'description: Reviews a diff for bugs. Use it before a commit.',
      ),
    });
    const create = call('create', { path: sandbox.path('a.txt'), file_text: 'new\n' });
    await runCopilot(sandbox, {
      allowTools: false,
      args: ['--allow-tool', 'write'],
      script: [
        call('skill', { skill: 'review' }),
        shell('cat secret'),
        shell('rm -r src'),
        { ...create, cached: 1000 },
      ],
    });
    const { steps, usage } = await jsonOf(sandbox, 'activity');
    assert.deepEqual(steps.map(briefly), ['skill ok', 'bash blocked', 'bash denied', 'create ok a.txt']);
    assert.deepEqual(
      steps[1].hooks.map(({ file, outcome }) => [file, outcome]),
      [['.github/hooks/a.json', 'block']],
    );
    assert.deepEqual([usage.inputTokens, usage.cachedTokens, usage.outputTokens], [500, 1000, 50]);
    assert.equal((await jsonOf(sandbox, `activity --step ${steps[1].id}`)).reason, 'Not that.');
    assert.match((await jsonOf(sandbox, `activity --step ${steps[3].id}`)).diff, /^\+new$/m);
    assert.match((await sandbox.tackle('status')).stdout, /review .*\b1 use/);
  });

  it('puts the time after a failed command down to the hook that has run', async () => {
    const slow = (name) => [{ type: 'command', command: `sleep 1; touch ${name}` }];
    const hooks = { postToolUse: slow('after'), postToolUseFailure: slow('failure') };
    const sandbox = new Sandbox({ '.github/hooks/a.json': { version: 1, hooks } });
    await runCopilot(sandbox, { script: [shell('exit 3')] });
    const [{ unaccounted }] = (await jsonOf(sandbox, 'activity')).steps;
    assert.deepEqual([sandbox.has('after'), sandbox.has('failure')], [true, false]);
    assert.deepEqual(
      unaccounted.hooks.map(({ event }) => event),
      ['postToolUse'],
    );
  });
});
