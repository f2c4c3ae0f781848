// The built `tackle` on Windows' own paths. Nothing here needs git, bash or PowerShell, which Wine lacks.
import assert from 'node:assert/strict';
import { entry, markdown, project } from './support.js';
import { jsonOf, snapshot, succeeds } from '../support/installed.js';
import { actionOf, statusesOf, taskFiles } from '../support/workflow.js';

const findingsOf = async (sandbox, command = 'check') =>
  (await jsonOf(sandbox, command)).findings
    .filter(({ severity }) => severity !== 'info')
    .map(({ file, rule }) => `${file} ${rule}`);

describe('the CLI on Windows', () => {
  it('installs for each host with no backslash, finds it all in order, and gives back every byte', async () => {
    const sandbox = project({ '.claude/settings.json': '{\r\n\t"model": "opus"\r\n}\r\n' });
    const before = snapshot(sandbox.project);
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex,gemini,copilot'));
    assert.doesNotMatch(JSON.stringify(snapshot(sandbox.project)), /C:\\\\users|\.tackle\\{4}/i);
    const { components } = await jsonOf(sandbox, 'status', { cwd: '.tackle/hooks' });
    assert.deepEqual(
      components.filter(({ state }) => !['healthy', 'inactive'].includes(state)),
      [],
    );
    assert.deepEqual(await findingsOf(sandbox), []);
    assert.deepEqual((await jsonOf(sandbox, 'update')).changes, []);
    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(snapshot(sandbox.project), before);
  });

  it('finds scripts however Windows, Git Bash and PowerShell spell them, and misses only those that are gone', async () => {
    const sandbox = project({
      'Hooks/A.js': '',
      'tool.cmd': '',
      '.claude/skills/s/skill.md': markdown('name: s\ndescription: Does a thing.'),
    });
    const inGitBash = sandbox.project
      .replace(/^(.):/, (_, drive) => `/${drive.toLowerCase()}`)
      .replaceAll('\\', '/');
    const hooksFor = (name) => ({
      '.claude/settings.local.json': {
        hooks: {
          Stop: [`node "${inGitBash}/hooks/${name}.js"`, `node "${sandbox.project}\\HOOKS\\${name}.js"`].map(
            (command) => entry(command, { shell: 'bash' }),
          ),
        },
      },
      '.gemini/settings.json': {
        hooks: { AfterAgent: [entry(`& node .\\hooks\\${name}.js`), entry('.\\tool')] },
      },
      '.codex/hooks.json': {
        hooks: {
          Stop: [entry('./gone.sh', { commandWindows: `node "$env:USERPROFILE\\${name}.js"` })],
        },
      },
    });
    sandbox.write({ ...hooksFor('a'), '~/a.js': '' });
    assert.deepEqual(await findingsOf(sandbox, 'check --user'), []);
    sandbox.write(hooksFor('b'));
    assert.deepEqual((await findingsOf(sandbox, 'check --user')).sort(), [
      '.claude/settings.local.json script-missing',
      '.claude/settings.local.json script-missing',
      '.codex/hooks.json script-missing',
      '.gemini/settings.json script-missing',
    ]);
  });

  it('runs a hook on a call, and ends one that hangs', async () => {
    const starting = (name, keys) => entry('node', { args: [`\${CLAUDE_PROJECT_DIR}/${name}`], ...keys });
    const sandbox = project({
      'guard.js': `console.error('Not ' + JSON.parse(require('fs').readFileSync(0)).tool_input.command); process.exit(2);`,
      'hang.js': 'setInterval(() => {}, 1000);',
      '.claude/settings.json': {
        hooks: { PreToolUse: [starting('guard.js'), starting('hang.js', { timeout: 1 })] },
      },
      '.tackle/tests/a.yaml':
        '- name: no rm\r\n  call: Bash(rm a)\r\n  expect: block\r\n  message: Not rm a\r\n',
    });
    const { cases } = await jsonOf(sandbox, 'hooks test');
    assert.deepEqual(
      cases.map(({ got, ok }) => [got, ok]),
      [['block', true]],
    );
  });

  it("asks npm's claude.cmd for its version", async () => {
    const sandbox = project({
      '~/npm bin/claude.cmd': '@echo 9.8.7 (Claude Code)\r\n',
      '~/npm bin/claude': '#!/bin/sh\n',
    });
    sandbox.variables.PATH = `${sandbox.path('~/npm bin')};${sandbox.variables.PATH}`;
    await succeeds(sandbox.tackle('install'));
    assert.match((await sandbox.tackle('doctor')).stdout, /9\.8\.7, at .*claude\.cmd/i);
  });

  it("closes a task through the project's Gradle wrapper", async () => {
    const sandbox = project({
      gradlew: '',
      'gradlew.bat': '@echo %1> ran.txt\r\n',
      ...taskFiles({ s: { type: 'story' }, a: { story: 's' } }),
    });
    await succeeds(sandbox.tackle('install', '--pack', 'tasks', 'workflow'));
    for (const step of ['start', 'done']) await succeeds(sandbox.tackle('task', step, 'a'));
    assert.equal((await actionOf(sandbox, 'test')).status, 'success');
    assert.equal(sandbox.read('ran.txt').trim(), 'test');
    assert.deepEqual(await statusesOf(sandbox), { s: 'done', a: 'done' });
  });

  it('indexes and searches code, and names files with /', async () => {
    const sandbox = project({
      'src/pay ment/card.ts': 'export function chargeCard() {}\r\n',
      'src/main.ts':
        "import { chargeCard } from './pay ment/card';\r\nexport function main() {\r\n  chargeCard();\r\n}\r\n",
    });
    assert.match(
      (await succeeds(sandbox.tackle('search', 'charge card'))).stdout,
      /src\/pay ment\/card\.ts:1/,
    );
    assert.match((await succeeds(sandbox.tackle('callers', 'chargeCard'))).stdout, /src\/main\.ts:3/);
  });
});
