import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { runClaude } from '../../support/claude.js';
import { bash, call } from '../../support/model.js';
import { Sandbox } from '../../support/sandbox.js';
import {
  SETTINGS,
  definition,
  entry,
  firstSample,
  oneHook,
  runFirst,
} from '../../unit/analysis/simulation/fixtures.js';

const RARER = [
  'Setup',
  'PreSkillShellCommand',
  'MessageDisplay',
  'PreModelSwitch',
  'PostModelSwitch',
  'PreCompact',
  'PostCompact',
];
const TOOLS = ['Read', 'Edit', 'Write', 'Grep', 'Glob', 'Bash', 'Agent'];
const EVENTS = [
  ...RARER,
  ...['SessionStart', 'InstructionsLoaded', 'UserPromptSubmit', 'UserPromptExpansion', 'PreToolUse'],
  ...[
    'PostToolUse',
    'PostToolUseFailure',
    'PostToolBatch',
    'SubagentStart',
    'SubagentStop',
    'Stop',
    'SessionEnd',
  ],
];

/** Such as `tool_input.command`, down to the second level. */
const fieldsOf = (payload) =>
  Object.entries(payload).flatMap(([key, value]) =>
    value?.constructor === Object ? Object.keys(value).map((inner) => `${key}.${inner}`) : key,
  );

describe('A dry run, beside Claude Code', () => {
  it('has only fields that the host sends too, and all of those at the top', async () => {
    const sandbox = new Sandbox({
      [SETTINGS]: { hooks: Object.fromEntries(EVENTS.map((event) => [event, [entry('cat >> sent')]])) },
      '.claude/skills/review/SKILL.md': `${definition()}!\`echo hi\``,
      'CLAUDE.md': 'Be brief.',
      'total.py': 'total = 1\n',
    });
    const file_path = sandbox.path('total.py');
    await runClaude(sandbox, {
      prompt: '/review',
      args: ['--init'],
      script: [
        call('Read', { file_path }),
        call('Edit', { file_path, old_string: '1', new_string: '2' }),
        call('Write', { file_path, content: 'total = 3\n' }),
        call('Grep', { pattern: 'total' }),
        call('Glob', { pattern: '*.py' }),
        call('Bash', { command: 'true', description: 'Succeed' }),
        call('Bash', { command: 'false', description: 'Fail' }),
        call('Agent', {
          subagent_type: 'Explore',
          description: 'Work',
          prompt: 'Go.',
          run_in_background: false,
        }),
      ],
    });
    await runClaude(sandbox, { prompt: '/compact', args: ['-c'] });
    await runClaude(sandbox, { prompt: '/model haiku' });
    const sent = sandbox
      .read('sent')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(new Set(sent.map((each) => each.hook_event_name)), new Set(EVENTS));
    assert.deepEqual(new Set(sent.flatMap((each) => each.tool_name ?? [])), new Set(TOOLS));
    const kindOf = (each) => `${each.hook_event_name} ${each.tool_name}`;
    const firsts = sent.filter(
      (each, index) => sent.findIndex((other) => kindOf(other) === kindOf(each)) === index,
    );
    for (const real of firsts) {
      const { hook_event_name: event, tool_name: matcher } = real;
      const sample = firstSample(new Sandbox(oneHook(event, 'true', { matcher })));
      assert.deepEqual(Object.keys(sample).sort(), Object.keys(real).sort(), event);
      const invented = fieldsOf(sample).filter((field) => !fieldsOf(real).includes(field));
      assert.deepEqual(invented, [], kindOf(real));
    }
  });

  it('has the same shell, folder, variables and input', async () => {
    const report = '{ echo "$0|$PWD|$CLAUDE_PROJECT_DIR|$CLAUDECODE|$A|$B|$C"; wc -l; } > report';
    const sandbox = new Sandbox({
      [SETTINGS]: { env: { A: 'project', B: 'project' }, ...oneHook('PreToolUse', report)[SETTINGS] },
      '.claude/settings.local.json': { env: { A: 'local' } },
      '~/.claude/settings.json': { env: { B: 'user', C: 3 } },
    });
    await runFirst(sandbox);
    const dry = sandbox.read('report');
    sandbox.remove('report');
    await runClaude(sandbox, { script: [bash('true')] });
    assert.equal(dry, sandbox.read('report'));
  });

  it('fills in the same arguments where there is no shell', async () => {
    const args = ['-c', 'echo "$0" >> report', '${CLAUDE_PROJECT_DIR} ${HOME} $HOME'];
    const sandbox = new Sandbox(oneHook('SessionStart', 'sh', { args }));
    await runFirst(sandbox);
    await runClaude(sandbox);
    const [dry, real] = sandbox.read('report').split('\n');
    assert.equal(dry, real);
  });
});
