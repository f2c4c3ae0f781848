import assert from 'node:assert/strict';
import { runClaude } from '../support/claude.js';
import { trustInCodex } from '../support/codex.js';
import { jsonOf, SETTINGS } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

describe("an author who never installs Tackle's components", () => {
  const sandbox = new Sandbox({
    [SETTINGS]: {
      hooks: {
        PreToolUse: [
          { matcher: 'Bash', hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR/guard"' }] },
        ],
      },
    },
    guard: '#!/bin/sh\necho No. >&2\nexit 1\n',
  });
  let workbench;
  before(async () => (workbench = await Workbench.open(sandbox)));
  after(() => workbench?.close());

  it('sees why a hook is broken, and mends it with the quick fix', async () => {
    await workbench.openFile(sandbox.path(SETTINGS));
    await workbench.lens('broken').waitFor();
    await workbench.runCommand('Go to Next Problem in Files (Error, Warning, Info)');
    await workbench.page.locator('.marker-widget').getByText('This hook cannot start').waitFor();
    await workbench.page.keyboard.press('Escape');
    await workbench.runCommand('Auto Fix...');
    await workbench.lens('healthy').waitFor();
  });

  it('runs it, and learns that exit code 1 does not block', async () => {
    await workbench.clickLens('Run this hook');
    await eventually(async () =>
      assert.match(await workbench.editorText('Hook result'), /Exit code 1.*exit(s| code)? (with )?2/i),
    );
    await workbench.runCommand('View: Close All Editor Groups');
  });

  it('is guided to a new skill, agent and hook, and moves the skill to the user scope', async () => {
    await workbench.runCommand('Tackle: New Skill');
    await workbench.pick('Project');
    await workbench.answer('What is it called?', 'notes');
    await workbench.answer('What does it do', 'Writes notes: see #12.');
    await workbench.lens(/tokens always/).waitFor();

    await workbench.runCommand('Tackle: New Agent');
    await workbench.pick('Project');
    await workbench.answer('What is it called?', 'critic');
    await workbench.answer('What does it do', 'Finds faults.');
    await workbench.pick('Bash');
    await workbench.page.getByRole('button', { name: 'OK', exact: true }).click();
    await eventually(() => assert.match(sandbox.read('.claude/agents/critic.md'), /tools: Bash/));
    await workbench.waitForEditor('critic.md');

    await workbench.runCommand('Tackle: New Hook');
    await workbench.pick('Write your own…');
    await workbench.pick('PostToolUse');
    await workbench.answer('For which tool name?', 'edit');
    await workbench.answer(/"?Edit"?\b.*|case/, 'Edit|Write');
    await workbench.pick('Local');
    await workbench.pick('A new Node script');
    await workbench.answer('What is the script called?', 'format');
    await eventually(() =>
      assert.match(sandbox.read('.claude/settings.local.json'), /"Edit\|Write"[^]*format\.cjs/),
    );
    await workbench.waitForEditor('format.cjs');

    await workbench.runCommand('Tackle: Move to…');
    await workbench.pick('notes');
    await workbench.pick('User');
    await eventually(() =>
      assert.deepEqual(
        [sandbox.has('~/.claude/skills/notes/SKILL.md'), sandbox.has('.claude/skills/notes')],
        [true, false],
      ),
    );

    const made = (await jsonOf(sandbox, 'check --user')).findings.filter(({ file }) => file !== SETTINGS);
    assert.deepEqual(made, []);
    const { init } = await runClaude(sandbox);
    assert.ok(init.skills.includes('notes') && init.agents.includes('critic'));
  });
});

describe('an author in a project for Codex', () => {
  const sandbox = new Sandbox({ '.codex/config.toml': '' });
  let workbench;
  before(async () => (workbench = await Workbench.open(sandbox)));
  after(() => workbench?.close());

  it('is not asked for the host, and gets a hook and an agent that Codex takes', async () => {
    await workbench.runCommand('Tackle: New Hook');
    await workbench.pick('Write your own…');
    await workbench.pick('PreToolUse');
    await workbench.answer('For which tool name?', 'Bash');
    await workbench.pick('Project');
    await workbench.pick('A new shell script');
    await workbench.answer('What is the script called?', 'guard');
    await workbench.toast('only once you approve it').waitFor();
    await workbench.waitForEditor('guard.sh');

    await workbench.runCommand('Tackle: New Agent');
    await workbench.pick('Project');
    await workbench.answer('What is it called?', 'critic');
    await workbench.answer('What does it do', 'Finds faults.');
    await eventually(() => assert.match(sandbox.read('.codex/agents/critic.toml'), /^name = "critic"/));
    await workbench.waitForEditor('critic.toml');
    await workbench.runCommand('Tackle: Move to…');
    await workbench.pick('critic');
    await workbench.pick('User');
    await eventually(() => assert.ok(sandbox.has('~/.codex/agents/critic.toml')));

    const [hook] = await trustInCodex(sandbox);
    assert.match(hook.command, /\.codex\/hooks\/guard\.sh/);
    assert.ok(!sandbox.has('.claude'));
  });

  it('is asked once they have Gemini too', async () => {
    sandbox.write({ '~/.gemini/settings.json': {} });
    await workbench.runCommand('Tackle: New Skill');
    await workbench.pick('Gemini CLI');
    await workbench.pick('Project');
    await workbench.answer('What is it called?', 'notes');
    await workbench.answer('What does it do', 'Writes notes.');
    await eventually(() => assert.ok(sandbox.has('.agents/skills/notes/SKILL.md')));
  });
});
