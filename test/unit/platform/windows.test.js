// What Tackle decides differently for Windows, on any machine. Each case stands beside its POSIX twin.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { hashOf } from '../../../src/hosts/codex/approval.ts';
import { quoted } from '../../../src/packs/workflow/command.ts';
import { toolchainsOf } from '../../../src/packs/workflow/toolchains/index.ts';
import { ancestorPids } from '../../../src/platform/processes/ancestors.ts';
import { findProgram } from '../../../src/platform/programs.ts';
import { isOwnerOnly } from '../../../src/platform/state-folder.ts';
import { contextOf, entry, inventoryIn } from '../../support/inventory.js';
import { findingsIn } from '../../support/rules.js';
import { executable, Sandbox } from '../../support/sandbox.js';

const onBoth = (files, ask) => ['linux', 'win32'].map((platform) => ask(new Sandbox(files, { platform })));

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

  it("Claude Code's hooks run in Git Bash", () => {
    const shellWith = (variables) => (sandbox) => {
      Object.assign(sandbox.variables, variables);
      const inventory = inventoryIn(sandbox);
      const request = { event: 'Stop', handler: { command: 'true' }, input: {}, settings: [] };
      return inventory.files[0].host.simulator.invocation(request, inventory).program;
    };
    const files = { '.claude/settings.json': {} };
    assert.deepEqual(onBoth(files, shellWith({})), ['/bin/sh', 'bash']);
    assert.deepEqual(onBoth(files, shellWith({ CLAUDE_CODE_GIT_BASH_PATH: 'D:\\bash.exe' })), [
      '/bin/sh',
      'D:\\bash.exe',
    ]);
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
      const isReported = (sandbox) => findingsIn(sandbox).some((finding) => finding.rule === rule);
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
