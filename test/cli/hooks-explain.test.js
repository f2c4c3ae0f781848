import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { Sandbox } from '../support/sandbox.js';
import { SETTINGS, definition, entry, oneHook } from '../unit/analysis/simulation/fixtures.js';

const project = (files) =>
  new Sandbox({
    ...oneHook('PreToolUse', 'touch ran', { matcher: 'Bash', if: 'Bash(git push:*)' }),
    '.claude/skills/review/SKILL.md': definition({ context: 'fork', hooks: { Stop: [entry('true')] } }),
    ...files,
  });

describe('tackle hooks explain', () => {
  it('names each hook by file and line, and runs none', async () => {
    const sandbox = project();
    const { code, stdout } = await sandbox.tackle('hooks', 'explain', '/review');
    assert.equal(code, 0);
    assert.equal(
      stdout,
      `What fires for the skill review?

When the user types /review
  No hook runs.

When the model calls the Skill tool, on the main thread
  No hook runs.

In the fork, which the agent general-purpose runs
  Runs
    PreToolUse  .claude/settings.json:9  touch
      Only if the tool name matches "Bash", and if the call meets Bash(git push:*).
  Does not run
    Stop        .claude/skills/review/SKILL.md:10  true
      A forked skill's hooks never fire. Move it to the skill's agent.
`,
    );
    assert.equal(sandbox.has('ran'), false);
  });

  it('prints JSON for a call', async () => {
    const { stdout } = await project().tackle(
      'hooks',
      'explain',
      '--tool',
      'Bash(git push)',
      '--format',
      'json',
    );
    const hook = {
      event: 'PreToolUse',
      name: 'touch',
      scope: 'project',
      runs: true,
      only: [],
      file: SETTINGS,
      line: 9,
    };
    assert.deepEqual(
      JSON.parse(stdout).stages.map(({ id, hooks }) => [id, hooks]),
      [
        ['main', [hook]],
        ['subagent', [hook]],
      ],
    );
  });

  it('asks which is meant where a skill and an agent share a name', async () => {
    const sandbox = project({ '.claude/agents/review.md': definition({ name: 'review' }) });
    const { code, stderr } = await sandbox.tackle('hooks', 'explain', 'review');
    assert.equal(code, 2);
    assert.match(stderr, /--skill, --agent/);
    assert.match((await sandbox.tackle('hooks', 'explain', '--agent', 'review')).stdout, /the agent review/);
    assert.match((await sandbox.tackle('hooks', 'explain', 'review', '--skill')).stdout, /the skill review/);
  });

  it('suggests a name for a slip', async () => {
    const { code, stdout, stderr } = await project().tackle('hooks', 'explain', 'bash');
    assert.deepEqual([code, stdout], [2, '']);
    assert.match(stderr, /Did you mean "Bash"/);
  });

  it("takes `bash` for a slip in a dry run too, unless Copilot is among the project's hosts", async () => {
    const { code, stderr } = await project().tackle('hooks', 'run', '--tool', 'bash(ls)');
    assert.equal(code, 2);
    assert.match(stderr, /Did you mean "Bash"/);
    const withCopilot = project({ '.github/copilot/settings.json': {} });
    assert.equal((await withCopilot.tackle('hooks', 'explain', 'bash')).code, 0);
    assert.equal((await project().tackle('hooks', 'explain', 'bash', '--host', 'copilot')).code, 0);
  });
});
