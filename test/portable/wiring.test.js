// What must hold on Linux, macOS and Windows alike. It needs only Node and git, and so runs on all three.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { jsonOf, snapshot, stepsOf, succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const WINDOWS = process.platform === 'win32';
const GIT_BASH = join(process.env.ProgramFiles ?? '', 'Git/bin/bash.exe');
const posix = (shell) => (command) => [WINDOWS ? GIT_BASH : shell, ['-c', command]];
const powerShell = (command) => [process.env.POWERSHELL ?? 'powershell', ['-NoProfile', '-Command', command]];
const cmd = (command) => ['cmd', ['/d', '/s', '/c', `"${command}"`]];
const hasPowerShell = WINDOWS || process.env.POWERSHELL;

const ifPowerShell = (shell) => (hasPowerShell ? [shell] : []);
const asClaudeDoes = (command) => powerShell(command.replace('${CLAUDE', '${env:CLAUDE'));

const codex = { host: 'codex', file: '.codex/hooks.json', event: 'PreToolUse', cwd: 'src' };
const CASES = {
  claude: {
    host: 'claude',
    file: '.claude/settings.json',
    event: 'PreToolUse',
    cwd: 'src',
    shells: { command: [posix('sh'), ...ifPowerShell(asClaudeDoes)] },
  },
  codex: { ...codex, shells: { command: [posix('bash'), ...ifPowerShell(powerShell)] } },
  'codex, in a project below the root of its repository,': {
    ...codex,
    isNested: true,
    shells: {
      command: [posix('bash')],
      commandWindows: [WINDOWS ? cmd : posix('sh'), ...ifPowerShell(powerShell)],
    },
  },
  gemini: {
    host: 'gemini',
    file: '.gemini/settings.json',
    event: 'BeforeTool',
    cwd: '.',
    shells: { command: [posix('bash'), ...ifPowerShell(powerShell)] },
  },
};

describe('on every system', () => {
  let sandbox, before;
  async function install({ isNested } = {}) {
    const settings = '\ufeff{\r\n\t"model": "opus"\r\n}\r\n';
    sandbox = new Sandbox(
      { 'src/a b.js': '', '.claude/settings.json': settings },
      { name: "Zoë's (1) & $co 100%" },
    );
    sandbox.git('init', isNested ? '..' : '.');
    before = snapshot(sandbox.project);
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex,gemini'));
  }

  for (const [name, { host, file, event, cwd, shells, isNested }] of Object.entries(CASES)) {
    it(`the commands for ${name} record a call, with / in its paths, and exit 0 without their script`, async () => {
      await install({ isNested });
      const [handler] = JSON.parse(sandbox.read(file).trim()).hooks[event][0].hooks;
      const runs = Object.entries(shells).flatMap(([key, each]) => each.map((shell) => shell(handler[key])));
      const fire = ([program, args], index) => {
        const path = sandbox.path('src/a b.js');
        const call =
          host === 'codex'
            ? ['apply_patch', { command: `*** Update File: ${path}\r\n` }]
            : ['Read', { file_path: path }];
        const input = {
          session_id: 's',
          hook_event_name: event,
          cwd: sandbox.path(cwd),
          tool_use_id: `${index}`,
          tool_name: call[0],
          tool_input: call[1],
        };
        return spawnSync(program, args, {
          cwd: input.cwd,
          env: {
            ...sandbox.variables,
            DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
            CLAUDE_PROJECT_DIR: sandbox.project,
          },
          input: JSON.stringify(input),
          windowsVerbatimArguments: program === 'cmd',
        }).status;
      };
      assert.deepEqual(
        runs.map(fire),
        runs.map(() => 0),
      );
      assert.deepEqual(
        (await stepsOf(sandbox)).map((step) => [step.host, step.files]),
        runs.map(() => [host, ['src/a b.js']]),
      );
      sandbox.remove('.tackle/hooks');
      assert.deepEqual(
        runs.map(fire),
        runs.map(() => 0),
      );
    });
  }

  it('each event has one short command, which names its host and has nothing that PowerShell 5.1 lacks', async () => {
    await install();
    for (const { host, file } of [CASES.claude, CASES.codex, CASES.gemini]) {
      for (const entries of Object.values(JSON.parse(sandbox.read(file).trim()).hooks)) {
        const [{ command }, ...others] = entries.flatMap(({ hooks }) => hooks);
        assert.deepEqual(others, []);
        assert.ok(command.length <= 120, command);
        assert.match(command, new RegExp(`^[^|&<>]+ ${host}[ a-z-]*; exit 0$`));
      }
    }
  });

  it('nothing that is committed has a path of this machine or a backslash in one', async () => {
    await install();
    const committed = JSON.stringify(snapshot(sandbox.project));
    assert.ok(!committed.includes('100%'));
    assert.doesNotMatch(committed, /\.tackle\\+hooks|\.claude\\+skills/);
  });

  it('a checkout with CRLF line ends is no edit, and an uninstall gives back every byte', async () => {
    await install();
    const installed = Object.keys(snapshot(sandbox.project)).filter(
      (path) => !(path in before) && !path.startsWith('.git'),
    );
    for (const path of installed) sandbox.edit(path, (text) => text.replaceAll('\n', '\r\n'));
    const { components } = await jsonOf(sandbox, 'status');
    assert.deepEqual(
      components.filter(({ state }) => !['healthy', 'inactive'].includes(state)),
      [],
    );
    assert.deepEqual((await jsonOf(sandbox, 'update')).changes, []);
    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(snapshot(sandbox.project), before);
  });
});
