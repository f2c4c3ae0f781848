import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { delimiter } from 'node:path';
import { jsonOf, SETTINGS, snapshot } from '../support/installed.js';
import { executable, Sandbox } from '../support/sandbox.js';

const definition = (name, more = '') => `---\nname: ${name}\ndescription: Does ${name}.\n${more}---\nText.\n`;
const BROKEN = `\n${definition('broken')}`;
const BROKEN_SKILL = '.claude/skills/broken/SKILL.md';
const running = (...commands) => ({
  hooks: { PostToolUse: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] },
});

/** The number of files checked, then each finding in short. */
async function checked(sandbox, args = '', options) {
  const { files, findings } = await jsonOf(sandbox, `check ${args}`.trim(), options);
  return [files, ...findings.map(({ file, severity, rule }) => `${file} ${severity} ${rule}`)];
}

describe('tackle check', () => {
  describe('output', () => {
    it('names the place, the rule and the totals, from any subfolder', async () => {
      const sandbox = new Sandbox({ [BROKEN_SKILL]: BROKEN, 'src/a.js': '' });
      const { code, stdout } = await sandbox.tackle('check', { cwd: 'src' });
      assert.equal(code, 1);
      assert.match(
        stdout,
        /^\.claude\/skills\/broken\/SKILL\.md:2:1 {2}error {2}frontmatter-fence\n {2}Claude Code/,
      );
      assert.match(stdout, /Checked 1 file: 1 error\. --fix repairs 1 of them\.\n$/);
    });

    it('exits with 0 for warnings, and with 2 for wrong usage', async () => {
      const sandbox = new Sandbox({ '.claude/skills/a/SKILL.md': 'No description.' });
      assert.equal((await sandbox.tackle('check')).code, 0);
      assert.equal((await sandbox.tackle('check', 'nowhere')).code, 2);
      assert.equal((await sandbox.tackle('check', '--format', 'xml')).code, 2);
    });

    it('prints JSON', async () => {
      const { findings } = await jsonOf(new Sandbox({ [BROKEN_SKILL]: BROKEN }), 'check');
      const { file, line, column, message, hosts } = findings[0];
      assert.deepEqual([file, line, column, hosts], [BROKEN_SKILL, 2, 1, ['claude']]);
      assert.match(message, /frontmatter/);
    });

    it('prints SARIF', async () => {
      const sandbox = new Sandbox({
        '.claude/skills/é #1/SKILL.md': BROKEN,
        '.tackle/hooks.yaml': 'check: { rules: { frontmatter-fence: info } }',
      });
      const { version, runs } = JSON.parse((await sandbox.tackle('check', '--format', 'sarif')).stdout);
      const [{ ruleId, ruleIndex, level, locations }] = runs[0].results;
      assert.deepEqual([version, ruleId, level], ['2.1.0', runs[0].tool.driver.rules[ruleIndex].id, 'note']);
      assert.deepEqual(locations[0].physicalLocation, {
        artifactLocation: { uri: '.claude/skills/%C3%A9%20%231/SKILL.md', uriBaseId: '%SRCROOT%' },
        region: { startLine: 2, startColumn: 1, endLine: 2, endColumn: 4 },
      });
    });

    it('gets all of a large result through a pipe', async () => {
      const files = Array.from({ length: 600 }, (_, index) => [`.claude/agents/a${index}.md`, BROKEN]);
      assert.equal((await checked(new Sandbox(Object.fromEntries(files)))).length, 601);
    });

    it('lets no file name steer the terminal', async () => {
      const { stdout } = await new Sandbox({ '.claude/skills/a\x1b[2J\nb/SKILL.md': BROKEN }).tackle('check');
      assert.match(stdout, /^\.claude\/skills\/a \[2J b\/SKILL\.md:2:1/);
    });
  });

  describe('finding files', () => {
    it('checks plugins, nested projects and collections, each by itself', async () => {
      const sandbox = new Sandbox({
        '.claude-plugin/marketplace.json': {
          name: 'm',
          owner: { name: 'o' },
          plugins: [{ name: 'codex', source: './plugins/codex' }],
        },
        'plugins/codex/agents/a.md': 'The agent of a plugin needs no frontmatter.',
        'plugins/p/hooks/hooks.json': running('"${CLAUDE_PLUGIN_ROOT}/gone.js"'),
        'app/.claude/settings.json': running('node "$CLAUDE_PROJECT_DIR/here.js"'),
        'app/here.js': '',
        'skills/a/SKILL.md': definition('a'),
        'skills/web/deep/SKILL.md': definition('deep'),
        'docs/ja/skills/a/SKILL.md': definition('a'),
        'docs/ja/agents/b.md': BROKEN,
        'anywhere/c/SKILL.md': BROKEN,
      });
      assert.deepEqual(await checked(sandbox), [
        9,
        'anywhere/c/SKILL.md error frontmatter-fence',
        'docs/ja/agents/b.md error frontmatter-fence',
        'plugins/codex/agents/a.md warning description-missing',
        'plugins/p/hooks/hooks.json error script-missing',
      ]);
    });

    it('checks a repository that is one skill', async () => {
      assert.deepEqual(await checked(new Sandbox({ 'SKILL.md': BROKEN })), [
        1,
        'SKILL.md error frontmatter-fence',
      ]);
    });

    it('passes over what is for other hosts, no definition, or not in a clone', async () => {
      const sandbox = new Sandbox({
        'templates/agents/gemini-cli-skills/skills/a/SKILL.md': BROKEN,
        '.cursor/agents/a.md': BROKEN,
        'extension/qwen-extension.json': {},
        'extension/hooks/hooks.json': { hooks: { BeforeTool: [] } },
        'docs/agents/overview.md': '---\ntitle: Agents\ndescription: All about them.\n---\n',
        'docs/commands/build.md': '# build\n',
        'skills/a/SKILL.md': definition('a'),
        'skills/a/agents/grader.md': BROKEN,
        'skills/notes.md': definition('notes'),
        'node_modules/x/skills/a/SKILL.md': BROKEN,
        '.gitignore': 'venv/\n',
        'venv/skills/a/SKILL.md': BROKEN,
      });
      assert.deepEqual(await checked(sandbox), [1]);
    });

    it('counts a file once, however many links lead to it', async () => {
      const sandbox = new Sandbox({ 'skills/a/SKILL.md': BROKEN, [SETTINGS]: {} });
      symlinkSync('../skills', sandbox.path('.claude/skills'));
      symlinkSync('.', sandbox.path('again'));
      assert.deepEqual(await checked(sandbox), [2, '.claude/skills/a/SKILL.md error frontmatter-fence']);
    });

    it("keeps to the folder that it is given, under the project's configuration", async () => {
      const sandbox = new Sandbox({
        [BROKEN_SKILL]: BROKEN,
        [`app/${BROKEN_SKILL}`]: BROKEN,
        'app/old/a/SKILL.md': BROKEN,
        '.tackle/hooks.yaml': 'check: { ignore: [app/old], rules: { frontmatter-fence: info, nope: off } }',
      });
      assert.deepEqual(await checked(sandbox, 'app'), [
        1,
        '.tackle/hooks.yaml warning config',
        `app/${BROKEN_SKILL} info frontmatter-fence`,
      ]);
    });

    it("does not know the project into which a collection's skill will be copied", async () => {
      const hooks = (command) => `hooks: ${JSON.stringify(running(command).hooks)}\n`;
      const sandbox = new Sandbox({
        'skills/a/SKILL.md': definition('a', hooks('node "$CLAUDE_PROJECT_DIR/theirs.js"')),
        'skills/b/SKILL.md': definition('b', hooks('node "${CLAUDE_PLUGIN_ROOT}/own.js"')),
      });
      assert.deepEqual(await checked(sandbox), [
        2,
        'skills/a/SKILL.md warning script-missing',
        'skills/b/SKILL.md error script-missing',
      ]);
    });
  });

  describe('the user and the machine', () => {
    const FORK = '.claude/skills/a/SKILL.md';
    const project = {
      [SETTINGS]: running('node ~/mine.js'),
      [FORK]: definition('a', 'context: fork\nagent: personal\n'),
    };

    it('gives the same result in any home folder', async () => {
      const laptop = new Sandbox({
        ...project,
        '~/mine.js': 'syntax error',
        '~/.claude/agents/personal.md': definition('personal'),
        '~/.claude/skills/a/SKILL.md': BROKEN,
      });
      const result = await jsonOf(laptop, 'check', { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '1' } });
      assert.deepEqual(result, await jsonOf(new Sandbox(project), 'check'));
      assert.deepEqual(await checked(laptop), [2, `${FORK} warning unknown-agent`]);
    });

    it('judges for this user with --user', async () => {
      assert.deepEqual(await checked(new Sandbox({ ...project, [`~/${BROKEN_SKILL}`]: BROKEN }), '--user'), [
        3,
        `../home/${BROKEN_SKILL} error frontmatter-fence`,
        `${SETTINGS} error script-missing`,
        `${FORK} error unknown-agent`,
      ]);
    });

    it('does not fail a fresh clone for what an install or a build will bring', async () => {
      const scripts = [
        'listed.cjs',
        'dist/a.js',
        'node_modules/tool/cli.js',
        'built.cjs',
        'unlisted.cjs',
        'gone.cjs',
      ];
      const sandbox = new Sandbox({
        [SETTINGS]: running(...scripts.map((script) => `node "$CLAUDE_PROJECT_DIR/${script}"`)),
        '.gitignore': 'dist/\n',
        'package.json': { devDependencies: { pad: '1' } },
        'listed.cjs': "require('pad');",
        'built.cjs': "require('./dist/b');",
        'unlisted.cjs': "require('pad'); require('other');",
      });
      const severities = async (args) =>
        (await checked(sandbox, args))
          .slice(1)
          .map((line) => line.split(' ')[1])
          .sort();
      assert.deepEqual(await severities(), ['error', 'error', ...Array(4).fill('warning')]);
      assert.deepEqual(await severities('--user'), Array(6).fill('error'));
    });

    it('warns of a program that is not installed, and fails for it only when told to', async () => {
      const sandbox = new Sandbox({
        [SETTINGS]: running('rare-tool'),
        '~/bin/rare-tool': executable('#!/bin/sh\n'),
      });
      const PATH = sandbox.path('~/bin') + delimiter + sandbox.variables.PATH;
      assert.deepEqual(await checked(sandbox, '', { env: { PATH } }), [1]);
      assert.deepEqual(await checked(sandbox), [1, `${SETTINGS} warning program-missing`]);
      assert.deepEqual(await checked(sandbox, '--user'), [1, `${SETTINGS} error program-missing`]);
      sandbox.write({ '.tackle/hooks.yaml': 'check: { rules: { program-missing: error } }' });
      assert.equal((await sandbox.tackle('check')).code, 1);
    });
  });

  it('reports a bomb, a loop, a backtracking matcher and a huge file, and checks the rest', async () => {
    const bomb = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('');
    const sandbox = new Sandbox({
      [SETTINGS]: {
        hooks: { PreToolUse: [{ matcher: '(a+)+$', hooks: [{ type: 'command', command: 'true' }] }] },
      },
      '.claude/skills/bomb/SKILL.md': definition('bomb', `a0: &a0 [x]\n${bomb}`),
      '.claude/skills/huge/SKILL.md': Buffer.alloc(50 * 1024 * 1024, 'x'),
      [BROKEN_SKILL]: BROKEN,
    });
    symlinkSync('loop', sandbox.path('.claude/skills/loop'));
    assert.deepEqual(await checked(sandbox), [
      5,
      `${SETTINGS} warning matcher-slow`,
      '.claude/skills/bomb/SKILL.md error size-limit',
      `${BROKEN_SKILL} error frontmatter-fence`,
      '.claude/skills/huge/SKILL.md error unreadable',
      '.claude/skills/loop warning unreadable',
    ]);
  });

  describe('--fix', () => {
    it('goes on until no fix is left, and then changes nothing', async () => {
      const command = '$CLAUDE_PROJECT_DIR/a.sh';
      const sandbox = new Sandbox({
        [SETTINGS]: JSON.stringify(running(command, command, command), null, 2).replace(/\n}$/, ',\n}'),
        'a.sh': '#!/bin/sh\r\ntrue\r\n',
        '.claude/skills/broken/skill.md': `\ufeff${BROKEN}`.replaceAll('\n', '\r\n'),
      });
      const { code, stdout } = await sandbox.tackle('check', '--fix');
      assert.equal(code, 0, stdout);
      assert.match(stdout, /^Fixed: \.claude\/settings\.json: .* \(settings-syntax\)$/m);
      assert.equal(sandbox.read(BROKEN_SKILL), `\ufeff${definition('broken')}`.replaceAll('\n', '\r\n'));
      assert.equal(sandbox.readJson(SETTINGS).hooks.PostToolUse[0].hooks.length, 1);
      const fixed = snapshot(sandbox.project, { times: true });
      assert.deepEqual((await jsonOf(sandbox, 'check --fix')).fixes, []);
      assert.deepEqual(snapshot(sandbox.project, { times: true }), fixed);
    });

    it('leaves a guess to a person', async () => {
      const sandbox = new Sandbox({
        [SETTINGS]: running('node "$CLAUDE_PROJECT_DIR/lint.js"'),
        'lint.cjs': '',
      });
      const { fixes, findings } = await jsonOf(sandbox, 'check --fix');
      assert.deepEqual([fixes, findings.map(({ rule }) => rule)], [[], ['script-missing']]);
    });

    it('says which fixes it refuses, and applies the others', async () => {
      const sandbox = new Sandbox({
        '~/shared/SKILL.md': BROKEN,
        '.claude/skills/latin/SKILL.md': Buffer.from(`${BROKEN}caf\xe9`, 'latin1'),
        [BROKEN_SKILL]: BROKEN,
      });
      symlinkSync(sandbox.path('~/shared'), sandbox.path('.claude/skills/linked'));
      const { code, stdout } = await sandbox.tackle('check', '--fix');
      assert.equal(code, 1);
      assert.match(
        stdout,
        /^Fixed: .*broken.*\nNot fixed: .*latin.*not UTF-8.*\nNot fixed: .*linked.*outside/,
      );
      assert.equal(sandbox.read('~/shared/SKILL.md'), BROKEN);
    });
  });
});
