import assert from 'node:assert/strict';
import { runClaude } from '../support/claude.js';
import { installed, snapshot, succeeds } from '../support/installed.js';
import { bash, call, serveModel } from '../support/model.js';
import { putOnPath } from '../support/programs.js';
import { commandsNamedIn } from '../support/skills.js';
import { addTask, commitAll } from '../support/tasks.js';

const FOR_MODEL_TOO = ['tackle-search', 'tackle-context-pack'];
const USER_ONLY = ['spec', 'review', 'audit', 'docs', 'onboard', 'bench'].map((name) => `tackle-${name}`);
const FORKED = ['tackle-search', 'tackle-review'];

/** A fork's calls are not among the host's events, so they are read from what the model was sent. */
const resultsIn = ({ requests }) =>
  requests
    .at(-1)
    .messages.flatMap(({ content }) => content)
    .filter(({ type }) => type === 'tool_result');

describe('the context skills, on Claude Code', () => {
  let sandbox, story;
  before(async () => {
    sandbox = await installed({
      'src/cart.js': 'export function cartTotal() {}\n// TODO: tax\n',
      'src/checkout.js': "import { cartTotal } from './cart.js';\ncartTotal();\n",
    });
    commitAll(sandbox);
    sandbox.write({ 'src/cart.js': 'export function cartTotal(items) {}\n// TODO: tax\n' });
    story = await addTask(sandbox, 'Discounts', '--type', 'story');
  });

  it('all load, and the model is told only of those that it may start', async () => {
    const { init, requests } = await runClaude(sandbox);
    const listed = (name) => JSON.stringify(requests[0].messages).includes(`- ${name}: `);
    assert.deepEqual(
      [...FOR_MODEL_TOO, ...USER_ONLY].filter((name) => !init.skills.includes(name)),
      [],
    );
    assert.deepEqual([...FOR_MODEL_TOO, ...USER_ONLY].filter(listed), FOR_MODEL_TOO);
  });

  for (const name of [...FOR_MODEL_TOO, ...USER_ONLY]) {
    it(`/${name} names only commands that work, and that need no permission unless they spend`, async () => {
      let commands;
      const script = (request, index) => {
        commands ??= commandsNamedIn(request, { '<id>': story });
        return commands[index] && bash(commands[index]);
      };
      const run = await runClaude(sandbox, { prompt: `/${name} cart`, allowTools: false, script });
      const results = resultsIn(run);
      assert.ok(commands.length > 0 && results.length === commands.length);
      assert.deepEqual(
        results
          .flatMap(({ is_error, content }, index) => (is_error ? `${commands[index]}: ${content}` : []))
          .map((text) => (/bench --yes.*(approval|permission)/s.test(text) ? 'asks before spending' : text)),
        name === 'tackle-bench' ? ['asks before spending'] : [],
      );
      assert.equal(
        JSON.stringify(run.requests[0].system).includes('You read a codebase'),
        FORKED.includes(name),
      );
    });
  }

  for (const name of FORKED) {
    it(`/${name} cannot write, even where the user allows every tool, while the main thread can`, async () => {
      const script = [call('Skill', { skill: 'none' }), bash('touch made'), bash('git status --short')];
      const [, denied, status] = resultsIn(await runClaude(sandbox, { prompt: `/${name} cart`, script }));
      assert.match(denied.content, /This agent only reads/);
      assert.match(status.content, /src\/cart\.js/);
      assert.ok(!sandbox.has('made'));
      await runClaude(sandbox, { script: [bash('touch made')] });
      sandbox.remove('made');
    });
  }

  it("`tackle bench` spends only with --yes, and compares the host's figures from copies that it throws away", async () => {
    const hasTackle = ({ messages }) =>
      /tackle/i.test(JSON.stringify(messages).replaceAll(/\/tmp\/[^\s"\\]+/g, ''));
    const model = await serveModel((request) => {
      const isFirst = !JSON.stringify(request.messages).includes('tool_result');
      return isFirst && !hasTackle(request)
        ? bash('touch made')
        : { text: hasTackle(request) ? 'With.' : 'Without.' };
    });
    putOnPath(sandbox, 'claude');
    const env = {
      ANTHROPIC_API_KEY: 'made-up',
      ANTHROPIC_BASE_URL: model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    };
    const before = snapshot(sandbox.project);
    try {
      const refused = await sandbox.tackle('bench', 'Where is the total?', { env });
      assert.deepEqual([refused.code, model.requests.length], [1, 0]);
      const { stdout } = await succeeds(
        sandbox.tackle('bench', '--yes', '--', '-Where is the total?', { env }),
      );
      assert.match(stdout, /Input tokens +200 +100 +-50%[^]*Cost +\$0\.\d+ +\$0\.\d+ +-50%/);
      assert.match(stdout, /without Tackle:\nWithout\.\n\nThe answer with Tackle:\nWith\./);
    } finally {
      model.close();
    }
    assert.deepEqual(snapshot(sandbox.project), before);
    assert.deepEqual(
      Object.keys(snapshot(sandbox.path('~/tmp'))).filter((path) => path.startsWith('tackle-bench')),
      [],
    );
  });
});
