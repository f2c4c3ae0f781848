import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { runClaude } from '../support/claude.js';
import { execCommand, runCodex } from '../support/codex.js';
import { runGemini } from '../support/gemini.js';
import { installed, jsonOf, snapshot } from '../support/installed.js';
import { bash, call } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';

const skill = (name, more = '') => `---\nname: ${name}\ndescription: Does it.\n${more}---\nDo it.\n`;
const running = (name, more) => ({
  type: 'command',
  command: `node "$CLAUDE_PROJECT_DIR/${name}.cjs"`,
  ...more,
});

async function evidenceIn(sandbox) {
  const { components } = await jsonOf(sandbox, 'status');
  return Object.fromEntries(components.map(({ name, evidence }) => [name.replace('.cjs', ''), evidence]));
}

describe('evidence', () => {
  it('makes a hook stand out that passes every rule and fails each time, and no other', async () => {
    const fail = "throw new Error('No config, token=hunter2');";
    const sandbox = await installed({
      'always.cjs': fail,
      'named.cjs': fail,
      'behind.cjs': fail,
      'at-stop.cjs': fail,
      'once.cjs': `const fs = require('fs'); if (!fs.existsSync('once')) { fs.writeFileSync('once', ''); ${fail} }`,
      'slow.cjs': 'setTimeout(() => {}, 60_000);',
      'blocks.cjs': 'console.error("No."); process.exit(2);',
      'silent.cjs': '',
      'quiet-stop.cjs': '',
      '.claude/settings.json': {
        hooks: {
          PreToolUse: [
            {
              hooks: [
                running('always'),
                running('named', { statusMessage: 'Checking' }),
                running('behind', { async: true }),
                running('once'),
                running('slow', { timeout: 1 }),
                running('silent'),
              ],
            },
          ],
          PostToolUse: [{ hooks: [running('blocks')] }],
          Stop: [{ hooks: [running('at-stop'), running('quiet-stop')] }],
        },
      },
    });
    await runClaude(sandbox, { script: [bash('ls'), bash('ls'), bash('ls')] });
    const evidence = await evidenceIn(sandbox);
    assert.deepEqual(
      Object.keys(evidence)
        .filter((name) => evidence[name]?.isFailing)
        .sort(),
      ['always', 'at-stop', 'behind', 'named', 'slow'],
    );
    assert.equal(evidence.always.lastFailure.message, 'Exit code 1: Error: No config, token=[redacted]');
    assert.deepEqual(
      [evidence.always.count, evidence['at-stop'].count, evidence.blocks.count, evidence.silent],
      [3, 1, 3, null],
    );
    assert.match(evidence.once.lastFailure.message, /No config/);
    assert.match(evidence.slow.lastFailure.message, /timeout of 1 s/);
    assert.ok(
      evidence['quiet-stop'].medianMs > 0 &&
        evidence['pre-tool-use'].last &&
        !evidence['quiet-stop'].lastFailure,
    );
    assert.match(
      (await sandbox.tackle('status')).stdout,
      /FAILING +hook +always\.cjs +fails each time.*\n.*Each of its last 3 runs failed/,
    );

    sandbox.write({ 'always.cjs': '' });
    assert.equal((await evidenceIn(sandbox)).always.isFailing, false);
  });

  it("counts each use of a skill once, on each host, and none of another project's", async () => {
    const sandbox = new Sandbox({
      '.claude/skills/typed/SKILL.md': skill('typed'),
      '.claude/skills/forked/SKILL.md': skill('forked', 'context: fork\n'),
      '.claude/skills/unused/SKILL.md': skill('unused'),
      '.agents/skills/shared/SKILL.md': skill('shared'),
      '../other/.agents/skills/shared/SKILL.md': skill('shared'),
    });
    await runClaude(sandbox, { prompt: '/typed', script: [call('Skill', { skill: 'typed' })] });
    await runClaude(sandbox, { prompt: '/forked now', args: ['-c', '--fork-session'] });
    await runCodex(sandbox, {
      prompt: '$shared',
      script: [execCommand('cat .agents/skills/shared/SKILL.md')],
    });
    await runCodex(sandbox, { prompt: '$shared', cwd: '../other' });
    await runGemini(sandbox, { script: [call('activate_skill', { name: 'shared' })] });
    for (const path of Object.keys(snapshot(sandbox.home)).filter((each) => each.endsWith('.jsonl')))
      appendFileSync(sandbox.path(`~/${path}`), '\r\n["tool_use", SKILL.md "activate_skill"\n{"torn');
    const evidence = await evidenceIn(sandbox);
    assert.deepEqual(
      ['typed', 'forked', 'shared', 'unused'].map((name) => evidence[name]?.count),
      [2, 1, 3, undefined],
    );
  });

  it('is found for a long path and for a worktree, traced runs included', async () => {
    const hooks = { PreToolUse: [{ hooks: [running('silent')] }], Stop: [{ hooks: [running('at-stop')] }] };
    const files = { 'silent.cjs': '', 'at-stop.cjs': '', '.claude/settings.json': { hooks } };
    const sandbox = new Sandbox(files, { name: 'long-'.repeat(45) });
    sandbox.git('init', '-b', 'main');
    sandbox.git('add', '.');
    sandbox.git('commit', '-m', 'Begin');
    await sandbox.tackle('hooks', 'trace', 'on');
    for (const args of [[], ['--worktree', 'fix']]) await runClaude(sandbox, { args, script: [bash('ls')] });
    const evidence = await evidenceIn(sandbox);
    assert.deepEqual([evidence.silent.count, evidence['at-stop'].count], [2, 2]);
  });

  it("takes exit code 2 with the interpreter's own error for a failure, and a linter's report for a block", async () => {
    const sandbox = new Sandbox({
      'crashes.sh': '. "./$(uname).sh"\n',
      'lints.sh': 'echo "src/a.sh: line 3: syntax error" >&2; exit 2\n',
    });
    const failing = async (event, name) => {
      const command = `sh "$CLAUDE_PROJECT_DIR/${name}"`;
      sandbox.write({
        '.claude/settings.json': { hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } },
      });
      await runClaude(sandbox, { script: [bash('ls'), bash('ls')] });
      const { count, isFailing } = (await evidenceIn(sandbox))[name];
      return [count, isFailing];
    };
    assert.deepEqual(await failing('PreToolUse', 'crashes.sh'), [2, true]);
    assert.deepEqual(await failing('PreToolUse', 'lints.sh'), [2, false]);
    assert.deepEqual(await failing('PostToolUse', 'crashes.sh'), [2, true]);
    assert.deepEqual(await failing('UserPromptSubmit', 'crashes.sh'), [1, true]);
  });
});
