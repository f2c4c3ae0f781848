// What Tackle predicts of Copilot, held against the real program.
import assert from 'node:assert/strict';
import { hooksOf } from '../../../src/analysis/simulation/hook.ts';
import { explain } from '../../../src/analysis/simulation/explain.ts';
import { samplePayload } from '../../../src/analysis/simulation/payload.ts';
import { runHook } from '../../../src/analysis/simulation/run.ts';
import { copilot } from '../../../src/hosts/copilot/index.ts';
import { copilotCommand, runCopilot, shell, trustInCopilot } from '../../support/copilot.js';
import { contextOf, inventoryIn } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';

const mark = (name) => `echo ${name} >> ~/ran`;
const marked = (sandbox) => [...new Set(sandbox.read('~/ran').trim().split('\n'))].sort();

/** Each hook stands on a line of its own, with its mark. */
function predicted(sandbox) {
  const { stages } = explain(inventoryIn(sandbox), { kind: 'tool', tool: 'bash', host: copilot });
  const running = stages[0].hooks.filter(({ runs, event }) => runs && !event.endsWith('Failure'));
  const lineAt = ({ file, line }) => sandbox.read(file).split('\n')[line - 1];
  return [...new Set(running.map(({ location }) => /echo (\S+)/.exec(lineAt(location))[1]))].sort();
}

describe('what fires on Copilot', () => {
  it('is right for each scope, spelling and matcher', async () => {
    const matchers = [undefined, '*', '.', 'bash', 'Bash', 'Edit|Bash', 'b.*', 'B.*', 'as', 'edit'];
    const events = [
      'preToolUse',
      'PreToolUse',
      'permissionRequest',
      'PermissionRequest',
      'postToolUse',
      'PostToolUse',
    ];
    const table = events.map((event) => [
      event,
      matchers.map((matcher, index) => ({ matcher, bash: mark(`${event}-${index}`) })),
    ]);
    const one = (name, keys) => ({
      ...keys,
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: mark(name) }] }] },
    });
    const sandbox = new Sandbox({
      '.github/hooks/deep/all.json': { hooks: Object.fromEntries(table) },
      '.github/hooks/off.json': one('off', { disableAllHooks: true }),
      '.github/hooks/.hidden.json': one('hidden'),
      '.github/copilot/settings.json': one('settings'),
      '.github/copilot/settings.local.json': one('local'),
      '.claude/settings.json': one('claude'),
      '~/.claude/settings.json': one('claude-user'),
      '~/.copilot/hooks/a.json': one('user'),
      '~/.copilot/settings.json': one('user-settings'),
      'p/plugin.json': { name: 'p' },
      'p/hooks/hooks.json': one('plugin'),
    });
    trustInCopilot(sandbox);
    await copilotCommand(sandbox, ['plugin', 'install', sandbox.path('p')]);
    await runCopilot(sandbox, { script: [shell('touch a')] });
    assert.deepEqual(predicted(sandbox), marked(sandbox));
    assert.ok(marked(sandbox).includes('plugin'));

    sandbox.remove('~/ran');
    sandbox.edit('~/.copilot/config.json', (text) => text.replace('trustedFolders', 'formerFolders'));
    await runCopilot(sandbox, { script: [shell('touch a')], trusted: false });
    assert.deepEqual(
      [predicted(sandbox), marked(sandbox)],
      Array(2).fill(['plugin', 'user', 'user-settings']),
    );
  });

  it('knows each tool that `npm run facts` has seen', () => {
    const { payloads, tools } = copilot.hookFacts;
    assert.deepEqual(
      Object.keys(payloads.tools).filter((name) => !tools.has(name)),
      [],
    );
  });

  it('has samples with no field that the host does not send', () => {
    const sample = { matcher: '', skills: [], agents: ['helper'], files: ['a.js'] };
    for (const [event, fields] of Object.entries(copilot.hookFacts.payloads.events)) {
      const keys = Object.keys(copilot.simulator.payload({ ...sample, event }, contextOf(new Sandbox())));
      // Its other spelling differs only in the fields that name the agent.
      if (event !== 'SubagentStart')
        assert.deepEqual(
          keys.filter((key) => !fields.includes(key)),
          [],
          event,
        );
    }
  });

  const json = (answer, code = 0) => `echo '${JSON.stringify(answer)}'; exit ${code}`;
  const deny = { permissionDecision: 'deny', permissionDecisionReason: 'SAID' };
  const ANSWERS = [
    'echo SAID',
    'echo SAID >&2; exit 1',
    'echo SAID >&2; exit 2',
    json(deny),
    json({ hookSpecificOutput: deny }),
    json({ additionalContext: 'SAID' }),
    json({ hookSpecificOutput: { additionalContext: 'SAID' } }),
    json({ decision: 'block', reason: 'SAID' }),
    json({ behavior: 'deny', message: 'SAID' }),
    `echo '{"type":"progress","message":"Busy"}'; ${json(deny)}`,
  ];

  for (const event of ['preToolUse', 'PreToolUse', 'permissionRequest', 'PostToolUse'])
    it(`gives a dry run on ${event} the verdict of the host`, async () => {
      const sandbox = new Sandbox({
        '.github/hooks/a.json': {
          hooks: { [event]: [{ bash: `. "./$(grep -o 'case[0-9]' | head -1).sh"`, cwd: 'cases' }] },
        },
        ...Object.fromEntries(
          ANSWERS.map((code, index) => [`cases/case${index}.sh`, code.replaceAll('SAID', `SAID${index}`)]),
        ),
      });
      const { requests } = await runCopilot(sandbox, {
        script: ANSWERS.map((_, index) => shell(`touch case${index}`)),
      });
      const inventory = inventoryIn(sandbox);
      const [item] = hooksOf(inventory);
      for (const [index, code] of ANSWERS.entries()) {
        const payload = samplePayload(inventory, item, { tool: 'bash', argument: `touch case${index}` });
        const { outcome, toModel = '' } = await runHook(inventory, item, payload);
        assert.deepEqual(
          { runs: outcome !== 'block' || event === 'PostToolUse', isTold: toModel.includes('SAID') },
          {
            runs: sandbox.has(`case${index}`),
            isTold: JSON.stringify(requests.at(-1)).includes(`SAID${index}`),
          },
          code,
        );
      }
    });
});
