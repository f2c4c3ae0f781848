// Each hook leaves its name in a log. The names that the real host leaves must be the predicted ones.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { explain } from '../../../src/analysis/simulation/explain.ts';
import { itemsIn, locationOf } from '../../../src/analysis/inventory/item.ts';
import { runClaude, trustInClaude } from '../../support/claude.js';
import { bash, call } from '../../support/model.js';
import { Sandbox, tempFolder } from '../../support/sandbox.js';
import { SETTINGS, definition, entry, inventoryOf } from '../../unit/analysis/simulation/fixtures.js';
import { plugin } from '../../unit/analysis/rules/definitions/fixtures.js';

const ECHO = { tool: 'Bash', argument: 'true && LANG=C echo hi' };
const EVENTS = ['PreToolUse', 'PostToolUse', 'SubagentStart', 'SubagentStop'];
const delegate = (name) =>
  call('Agent', { subagent_type: name, description: 'Work', prompt: 'Go.', run_in_background: false });

const MARK = `grep -q '"agent_id"' && thread=subagent || thread=main; echo "$thread $1" >> log`;
const mark = (name, more) => entry(`sh mark.sh ${name}`, more);
const marks = (owner, ...more) =>
  Object.fromEntries([...EVENTS, ...more].map((event) => [event, [mark(`${owner}-${event}`)]]));
const ownMarks = (owner) => marks(owner, 'Stop', 'UserPromptExpansion', 'UserPromptSubmit', 'SessionEnd');

/**
 * `stages` are those that the session goes through. `ignoring` matches the marks of what else happens in it.
 * Returns the marks, each with the thread that it was left on.
 */
async function prove({ files, subject, stages, ignoring = /^$/, trusted = true, ...session }) {
  const sandbox = new Sandbox({ 'mark.sh': MARK, log: '', ...files });
  if (trusted) trustInClaude(sandbox);
  const inventory = inventoryOf(sandbox);
  const file = inventory.files.find(({ name }) => name === subject);
  const predicted = explain(
    inventory,
    file ? { kind: 'definition', file, call: ECHO } : { kind: 'tool', ...subject },
  )
    .stages.filter(({ id }) => stages.includes(id))
    .flatMap(({ id, hooks }) =>
      hooks
        .filter(({ runs, only }) => runs && only.length === 0)
        .map(({ location }) =>
          inventory.files
            .flatMap(itemsIn)
            .find((item) => item.hook && isDeepStrictEqual(locationOf(item), location))
            .hook.command.split(' ')
            .at(-1),
        )
        .map((name) => `${id === 'subagent' ? 'subagent' : 'main'} ${name}`),
    );
  await runClaude(sandbox, { trusted, ...session });
  const fired = sandbox
    .read('log')
    .split('\n')
    .filter((line) => !ignoring.test(line) && line);
  assert.deepEqual(fired.sort(), predicted.sort());
  return fired;
}

const withAgent = (path = '.claude/agents/critic.md') => ({
  [SETTINGS]: { hooks: marks('settings') },
  [path]: definition({ name: 'critic', hooks: ownMarks('agent') }),
});
const withSkill = (fields) => ({
  ...withAgent(),
  [SETTINGS]: { hooks: marks('settings', 'UserPromptExpansion', 'UserPromptSubmit') },
  '.claude/skills/review/SKILL.md': definition({ ...fields, hooks: ownMarks('skill') }),
});
const has = (fired, owner) => fired.some((line) => line.includes(` ${owner}-`));
const work = bash(ECHO.argument);

describe('What fires for a tool call, on Claude Code', () => {
  const conditions = (matcher, rules) =>
    rules.map((rule, index) => mark(`if-${index}`, { matcher, if: rule }));
  const root = tempFolder();
  const files = {
    ...plugin({ 'hooks/hooks.json': { hooks: { PreToolUse: [mark('twin', { matcher: 'Bash' })] } } }, root),
    '.claude/settings.local.json': `${JSON.stringify({ hooks: marks('dropped') })} // A comment`,
    [SETTINGS]: {
      hooks: {
        PreToolUse: [
          ...['Bash', 'bash', 'Edit|Write', '^Ba', 'Bash(echo:*)'].map((matcher, index) =>
            mark(`matcher-${index}`, { matcher }),
          ),
          ...conditions('Bash', [
            'Bash(echo:*)',
            'Bash(echo)',
            'Bash(ech:*)',
            'Bash(* hi)',
            'Bash(true *)',
            'Read',
          ]),
          mark('twin', { matcher: 'Bash' }),
          mark('twin', { matcher: 'Bash|Edit', timeout: 5 }),
        ],
        PostToolUse: [mark('after', { matcher: 'Bash' })],
        postToolUse: [mark('misspelt')],
      },
    },
  };
  const session = { files, subject: ECHO, args: ['--plugin-dir', root] };

  it('on the main thread', async () => {
    const fired = await prove({ ...session, stages: ['main'], script: [work] });
    assert.equal(fired.length, 8);
  });

  it('in a subagent', () =>
    prove({ ...session, stages: ['subagent'], script: [delegate('general-purpose'), work] }));

  it('by the path of a file', async () => {
    const rules = ['*.ts', 'src/**', '/src/*.ts', './src/a.ts', 'src', '*.js', 'lib/**', '/a.ts'];
    const PreToolUse = conditions('Read', [...rules.map((rule) => `Read(${rule})`), 'Edit(*.ts)']);
    const fired = await prove({
      files: { 'src/a.ts': '', [SETTINGS]: { hooks: { PreToolUse } } },
      subject: { tool: 'Read', argument: 'src/a.ts' },
      stages: ['main'],
      script: [call('Read', { file_path: 'src/a.ts' })],
    });
    assert.equal(fired.length, 5);
  });

  it('by a command, unless it leaves that open', async () => {
    const plain = [
      'git push',
      'git  "push" -f',
      '(git push)',
      'if true; then git push > out; fi',
      'echo "git push"',
      'git pushy',
      'cd . && git push | cat',
      './git push',
      'bash -c "git push"',
      'sudo git push',
      'env A=1 timeout 5 git push',
      'echo $(git push)',
      '$DEPLOY',
    ];
    const indirect = ['$(cat command)'];
    const PreToolUse = [entry('exit 2'), entry('cat >> log', { if: 'Bash(git push:*)' })];
    const sandbox = new Sandbox({ [SETTINGS]: { hooks: { PreToolUse } } });
    await runClaude(sandbox, { script: plain.map(bash) });
    const fired = sandbox
      .read('log')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).tool_input.command);
    const fate = (argument) =>
      explain(inventoryOf(sandbox), { kind: 'tool', tool: 'Bash', argument }).stages[0].hooks[1];
    assert.deepEqual(
      plain.filter((command) => fate(command).runs),
      fired,
    );
    assert.deepEqual(
      [...plain, ...indirect].filter((command) => fate(command).only.length > 0),
      indirect,
    );
  });

  it('with all hooks switched off', async () => {
    const off = { [SETTINGS]: { hooks: marks('settings'), disableAllHooks: true } };
    assert.deepEqual(await prove({ files: off, subject: ECHO, stages: ['main'], script: [work] }), []);
  });
});

describe('What fires for a skill, on Claude Code', () => {
  const typed = { subject: 'review', prompt: '/review', script: [work] };
  const called = {
    subject: 'review',
    script: [call('Skill', { skill: 'review' }), work],
    ignoring: /PromptSubmit/,
  };
  const fork = withSkill({ context: 'fork', agent: 'critic' });

  it('inline, typed', async () => {
    assert.ok(has(await prove({ ...typed, files: withSkill(), stages: ['typed', 'main'] }), 'skill'));
  });

  it('inline, called by the model', () =>
    prove({ ...called, files: withSkill(), stages: ['called', 'main'] }));

  it('inline, in a subagent that it starts', async () => {
    const fired = await prove({
      ...typed,
      files: withSkill(),
      stages: ['subagent'],
      script: [delegate('general-purpose'), work],
      ignoring: /^main|SubagentStart/,
    });
    assert.ok(has(fired, 'settings') && !has(fired, 'skill'));
  });

  it('forked, typed', async () => {
    const fired = await prove({ ...typed, files: fork, stages: ['typed', 'subagent'] });
    assert.ok(has(fired, 'agent') && !has(fired, 'skill'));
  });

  it('forked, called by the model', () => prove({ ...called, files: fork, stages: ['called', 'subagent'] }));
});

describe('What fires for an agent, on Claude Code', () => {
  const delegating = (name) => ({
    subject: name,
    stages: ['called', 'subagent'],
    script: [delegate(name), work],
  });

  it('in a trusted folder', async () => {
    const fired = await prove({ ...delegating('critic'), files: withAgent() });
    assert.ok(fired.includes('subagent agent-Stop'));
  });

  it('in a folder that is not trusted', async () => {
    assert.ok(!has(await prove({ ...delegating('critic'), files: withAgent(), trusted: false }), 'agent'));
  });

  it("the user's own, in a folder that is not trusted", async () => {
    const files = withAgent('~/.claude/agents/critic.md');
    assert.ok(has(await prove({ ...delegating('critic'), files, trusted: false }), 'agent'));
  });

  it("a plugin's", async () => {
    const root = tempFolder();
    const files = { ...plugin({}, root), ...withAgent(join(root, 'agents/critic.md')) };
    const fired = await prove({ ...delegating('kit:critic'), files, args: ['--plugin-dir', root] });
    assert.ok(fired.includes('subagent settings-PreToolUse') && !has(fired, 'agent'));
  });
});
