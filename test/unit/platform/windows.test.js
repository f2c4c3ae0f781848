// What Tackle decides differently for Windows, on any machine. Each case stands beside its POSIX twin.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { Excerpt } from '../../../src/formats/shell/excerpt.ts';
import { readPowerShell } from '../../../src/formats/shell/powershell.ts';
import { hashOf } from '../../../src/hosts/codex/approval.ts';
import { quoted } from '../../../src/packs/workflow/command.ts';
import { toolchainsOf } from '../../../src/packs/workflow/toolchains/index.ts';
import { newHook } from '../../../src/setup/authoring/create.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { ancestorPids } from '../../../src/platform/processes/ancestors.ts';
import { findProgram } from '../../../src/platform/programs.ts';
import { isOwnerOnly } from '../../../src/platform/state-folder.ts';
import { succeeds } from '../../support/installed.js';
import { contextOf, entry, healthIn, inventoryIn } from '../../support/inventory.js';
import { holds } from '../../support/properties.js';
import { applyFix, findingsIn } from '../../support/rules.js';
import { executable, Sandbox } from '../../support/sandbox.js';

const onBoth = (files, ask) => ['linux', 'win32'].map((platform) => ask(new Sandbox(files, { platform })));
const onWindows = (files) => new Sandbox(files, { platform: 'win32' });
const faultsIn = (sandbox) =>
  findingsIn(sandbox).flatMap(({ rule, severity }) => (severity === 'info' ? [] : rule));
const GIT_BASH = { CLAUDE_CODE_GIT_BASH_PATH: 'D:\\bash.exe' };

describe('on Windows', () => {
  it('a program is found by PATHEXT, in a PATH that semicolons separate, with no executable bit', () => {
    const found = onBoth({ 'bin/tool': '', 'bin/tool.CMD': '' }, (sandbox) => {
      const { environment, disk } = contextOf(sandbox);
      const variables = { PATH: `${sandbox.home};${sandbox.path('bin')}`, PATHEXT: '.EXE;.CMD' };
      return findProgram('tool', { ...environment, variables }, disk)?.slice(-8);
    });
    assert.deepEqual(found, [undefined, 'tool.CMD']);
  });

  it('tests run with `python`, and their paths are quoted for cmd', () => {
    const files = { 'test_a.py': 'import unittest\nclass A(unittest.TestCase): pass\n' };
    const lineIn = (sandbox) => {
      const { only } = toolchainsOf(contextOf(sandbox)).find(({ only }) => only);
      return `${only.command} ${quoted(['a b.py', '-c.py'], sandbox.environment)}`;
    };
    assert.deepEqual(onBoth(files, lineIn), [
      "python3 -m unittest 'a b.py' ./-c.py",
      'python -m unittest "a b.py" ./-c.py',
    ]);
  });

  it("Codex's approval covers the Windows command, and not the other", () => {
    const hash = (handler, platform) => hashOf({ event: 'Stop', handler }, { platform });
    for (const key of ['commandWindows', 'command_windows']) {
      const both = { command: 'ls', [key]: 'dir' };
      assert.equal(hash(both, 'linux'), hash({ command: 'ls' }, 'linux'));
      assert.equal(hash(both, 'win32'), hash({ command: 'dir' }, 'linux'));
    }
    assert.equal(hash({ command: 'ls' }, 'win32'), hash({ command: 'ls' }, 'linux'));
  });

  it('Gradle and Maven wrappers are named as cmd.exe finds them', () => {
    const testsIn = (sandbox) => toolchainsOf(contextOf(sandbox)).flatMap(({ test }) => test ?? []);
    assert.deepEqual(onBoth({ gradlew: '', mvnw: '', 'pom.xml': '' }, testsIn), [
      ['./gradlew test', './mvnw test'],
      ['.\\gradlew test', '.\\mvnw test'],
    ]);
  });

  describe('a dry run', () => {
    function started(host, handler, programs = [], variables = () => ({})) {
      const sandbox = onWindows(Object.fromEntries(programs.map((name) => [`~/${name}`, ''])));
      const PATH = ['wsl', 'ps', 'scoop/git/cmd'].map((name) => sandbox.path(`~/${name}`)).join(';');
      Object.assign(sandbox.variables, { PATH, ProgramFiles: sandbox.path('~/pf'), ...variables(sandbox) });
      const request = { event: 'Stop', handler, input: {}, settings: [] };
      const { program, args } = HOSTS[host].simulator.invocation(request, contextOf(sandbox));
      return [program.replace(sandbox.home, '~'), args.at(-1).split('\n')[0].replace(sandbox.project, 'P')];
    }

    it("of Claude Code's finds the bash of Git for Windows, and never WSL's", () => {
      const shell = (...args) => started('claude', { command: 'a' }, ...args)[0];
      assert.equal(shell(['wsl/bash.EXE', 'pf/Git/bin/bash.exe']), '~/pf/Git/bin/bash.exe');
      assert.equal(shell(['scoop/git/cmd/git.EXE', 'scoop/git/bin/bash.exe']), '~/scoop/git/bin/bash.exe');
      assert.equal(
        shell([], () => ({ CLAUDE_CODE_GIT_BASH_PATH: 'D:\\bash.exe' })),
        'D:\\bash.exe',
      );
      assert.equal(shell(['wsl/bash.EXE']), 'powershell');
      assert.equal(shell(['ps/pwsh.EXE']), '~/ps/pwsh.EXE');
    });

    it('gives PowerShell what each host gives it', () => {
      const lines = [
        started('claude', { command: 'a "${CLAUDE_PROJECT_DIR}/b" ${c}', shell: 'powershell' }, [
          'pf/Git/bin/bash.exe',
        ]),
        started('codex', { command: 'a', commandWindows: 'b' }),
        started('codex', { command: 'a' }),
        started('gemini', { command: 'a $GEMINI_PROJECT_DIR' }),
        started('copilot', { bash: 'a', powershell: 'b' }),
      ];
      const wanted = ['a "${env:CLAUDE_PROJECT_DIR}/b" ${c}', 'b', 'a', "a 'P'", 'b'];
      assert.deepEqual(
        lines,
        wanted.map((line) => ['powershell', line]),
      );
    });
  });

  describe('a command', () => {
    const FILES = {
      claude: (keys) => ({ '.claude/settings.json': { hooks: { Stop: [entry(undefined, keys)] } } }),
      codex: (keys) => ({ '.codex/hooks.json': { hooks: { Stop: [entry(undefined, keys)] } } }),
      gemini: (keys) => ({ '.gemini/settings.json': { hooks: { AfterAgent: [entry(undefined, keys)] } } }),
      copilot: (keys) => ({
        '.github/hooks/a.json': { version: 1, hooks: { agentStop: [{ type: 'command', ...keys }] } },
      }),
    };
    const faults = (host, keys, variables) => {
      const sandbox = onWindows({ 'a.js': '', 'a.ps1': '', 'tool.cmd': '', ...FILES[host](keys) });
      Object.assign(sandbox.variables, variables);
      return faultsIn(sandbox).filter((rule) => rule !== 'script-relative');
    };

    it('may name files as Git Bash does', () => {
      for (const command of [
        'node /c/Users/me/a.js',
        'cd /d/work && ./a.sh',
        '/usr/bin/env bash /tmp/a.sh',
        './tool',
      ])
        assert.deepEqual(faults('claude', { command }, GIT_BASH), [], command);
      assert.deepEqual(faults('claude', { command: 'node "$CLAUDE_PROJECT_DIR/b.js"' }, GIT_BASH), [
        'script-missing',
      ]);
    });

    it("may run a script that loads another by Git Bash's path", () => {
      const files = {
        ...FILES.claude({ command: 'bash "$CLAUDE_PROJECT_DIR/a.sh"' }),
        'a.sh': 'set -e\nsource /c/tools/lib.sh\n',
      };
      const lacksIt = (sandbox) => {
        Object.assign(sandbox.variables, GIT_BASH);
        return faultsIn(sandbox).includes('script-import');
      };
      assert.deepEqual(onBoth(files, lacksIt), [true, false]);
    });

    for (const host of Object.keys(FILES)) {
      it(`is read as PowerShell for ${host}`, () => {
        for (const command of [
          '& node .\\a.js',
          "& 'node.exe' '.\\a.js'; exit 0",
          '.\\a.ps1',
          '.\\tool',
          'pwsh -File .\\a.ps1',
        ])
          assert.deepEqual(faults(host, { command }), [], command);
        for (const command of [
          '& node .\\b.js',
          'sleep 1; node a.js; node b.js',
          '.\\b.ps1',
          'powershell -ExecutionPolicy Bypass -File "$HOME\\b.ps1"',
        ])
          assert.deepEqual(faults(host, { command }), ['script-missing'], command);
      });
    }

    it('that Tackle cannot read is no finding', () => {
      for (const command of [
        'if (Test-Path b.js) { node b.js }',
        '$p = Join-Path $env:TEMP b.js; node $p',
        'Set-Location x; node b.js',
        'node (Join-Path x b.js)',
        'node "$(Get-Location)\\b.js"',
        'node "$env:APPDATA\\b.js"',
        'node b` c.js',
        '[Console]::Beep()',
        '"Done"',
        'node b.js || exit 0',
      ])
        assert.deepEqual(faults('gemini', { command }), [], command);
    });

    it('for Windows is judged in place of the other', () => {
      for (const [host, other, own] of [
        ['codex', 'command', 'commandWindows'],
        ['copilot', 'bash', 'powershell'],
      ]) {
        assert.deepEqual(faults(host, { [other]: './b.sh "', [own]: 'node a.js' }), []);
        assert.deepEqual(faults(host, { [other]: 'node a.js', [own]: 'node b.js' }), ['script-missing']);
      }
    });

    it('in the syntax of sh is suspect where PowerShell gets it', () => {
      const command = 'if [ -f a ]; then cat a; fi';
      assert.deepEqual(faults('claude', { command }, GIT_BASH), []);
      for (const host of Object.keys(FILES))
        assert.deepEqual(faults(host, { command }), ['windows-portability']);
    });

    it('of any text is read without a throw, into parts of that text', () => {
      const pieces = fc.constantFrom(
        ...'& node a.js ; " \' $HOME ${env:A} $( ) ` \\ sleep | # = \n'.split(' '),
        ' ',
      );
      holds(fc.array(pieces, { maxLength: 12 }), (parts) => {
        const text = parts.join('');
        const { launches } = readPowerShell(new Excerpt(text), { folder: '/p', variables: {} }, () => false);
        for (const { source } of launches.flatMap(({ name, args }) => [name, ...args]))
          assert.equal(text.slice(source.span.start, source.span.end), source.text);
      });
    });

    for (const [where, root] of [
      ['at', '.'],
      ['below', '..'],
    ])
      it(`of Tackle's own leaves each row as it is on Linux, ${where} the root of a repository`, async () => {
        const sandbox = new Sandbox({ 'bin/node': executable(''), '.claude/settings.json': {} });
        sandbox.git('init', root);
        await succeeds(
          sandbox.tackle('install', '--host', root === '.' ? Object.keys(FILES).join() : 'claude,codex'),
        );
        const rowsOn = (platform) => {
          sandbox.platform = platform;
          sandbox.variables.PATH = [sandbox.path('bin'), '/usr/bin'].join(platform === 'win32' ? ';' : ':');
          return healthIn(sandbox).rows.flatMap(({ id, state, hosts }) =>
            id === 'pre-commit' ? [] : [[id, state, hosts]],
          );
        };
        assert.deepEqual(rowsOn('win32'), rowsOn('linux'));
      });

    it('that is switched off needs nothing', () => {
      const sandbox = onWindows(FILES.claude({ command: 'exit 0;# disabled; node .\\b.js' }));
      const [{ switchedOff, script }] = inventoryIn(sandbox).files[0].hooks;
      assert.deepEqual([switchedOff, script, faultsIn(sandbox)], [true, sandbox.path('b.js'), []]);
    });

    for (const [host, event] of Object.entries({
      claude: 'Stop',
      codex: 'Stop',
      gemini: 'AfterAgent',
      copilot: 'agentStop',
    }))
      it(`that New Hook writes for ${host} finds its script in PowerShell and in sh`, () => {
        const sandbox = onWindows({});
        const hook = { scope: 'project', event, name: 'a', language: 'node' };
        const authored = newHook(inventoryIn(sandbox), HOSTS[host], hook);
        applyFix(authored);
        const read = () => inventoryIn(sandbox).files.find((file) => file.host.id === host).hooks[0];
        assert.ok(read().powerShellLine);
        for (sandbox.platform of ['win32', 'linux']) {
          assert.equal(read().script, authored.open);
          assert.deepEqual(
            faultsIn(sandbox).filter((rule) => rule !== 'script-relative'),
            [],
          );
        }
      });
  });

  for (const [rule, script] of Object.entries({
    'script-not-executable': '#!/bin/sh\ntrue\n',
    'script-line-ends': executable('#!/bin/sh\r\ntrue\r\n'),
    'script-shebang': executable('import sys\nprint(sys.argv)\n'),
    'program-missing': executable('#!/usr/bin/env no-such-program\n'),
  }))
    it(`${rule} is not reported`, () => {
      const name = rule === 'script-shebang' ? 'a.py' : 'a.sh';
      const hooks = { Stop: [entry(`"$CLAUDE_PROJECT_DIR"/${name}`)] };
      const isReported = (sandbox) => {
        Object.assign(sandbox.variables, GIT_BASH);
        return faultsIn(sandbox).includes(rule);
      };
      assert.deepEqual(onBoth({ '.claude/settings.json': { hooks }, [name]: script }, isReported), [
        true,
        false,
      ]);
    });

  it("a state file's mode says nothing of who wrote it", () => {
    const isOwn = (sandbox) => isOwnerOnly(statSync(sandbox.path('a')), sandbox.environment);
    assert.deepEqual(onBoth({ a: executable('') }, isOwn), [false, true]);
  });

  it('only the parent of a process is known', () => {
    assert.deepEqual(ancestorPids({ platform: 'win32' }), [process.ppid]);
  });
});
