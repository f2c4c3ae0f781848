// What Tackle decides differently for macOS, on any machine.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { executeHook, runnableOf } from '../../../src/analysis/simulation/execute-hook.ts';
import { programCheck } from '../../../src/health/doctor/machine.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { editorNodeFolder } from '../../../src/platform/layout.ts';
import { succeeds } from '../../support/installed.js';
import { contextOf, entry, healthIn, inventoryIn } from '../../support/inventory.js';
import { findingsIn } from '../../support/rules.js';
import { executable, Sandbox } from '../../support/sandbox.js';

const onStop = (...entries) => ({ hooks: { Stop: entries } });
const faultsIn = (sandbox) =>
  findingsIn(sandbox).flatMap(({ rule, severity }) => (severity === 'info' ? [] : rule));

describe('on macOS', () => {
  describe('an editor that is started from the Dock', () => {
    function fromDock(files, platform = 'darwin') {
      const sandbox = new Sandbox(files, { platform });
      sandbox.variables.PATH = `/usr/bin:/bin:/usr/sbin:/sbin:${editorNodeFolder(sandbox.environment)}`;
      return sandbox;
    }

    it('takes no program for missing that a terminal may have', () => {
      const files = {
        '.claude/settings.json': onStop(
          entry('brewed --check'),
          entry('"$CLAUDE_PROJECT_DIR"/a'),
          entry('Get-Date', { shell: 'powershell' }),
        ),
        a: executable('#!/usr/bin/env brewed\n'),
      };
      assert.deepEqual(faultsIn(fromDock(files)), []);
      assert.ok(faultsIn(fromDock(files, 'linux')).includes('program-missing'));
      const fromTerminal = fromDock(files);
      fromTerminal.variables.PATH += ':/opt/homebrew/bin';
      assert.ok(faultsIn(fromTerminal).includes('program-missing'));
    });

    it('still misses a program that is named by its path', () => {
      const files = { '.claude/settings.json': onStop(entry('/opt/gone/bin/tool')) };
      assert.deepEqual(faultsIn(fromDock(files)), ['program-missing']);
    });

    it("leaves Tackle's own hooks healthy with no node in sight", async () => {
      const sandbox = new Sandbox({}, { platform: 'darwin' });
      await succeeds(sandbox.tackle('install', '--pack', 'activity'));
      sandbox.variables.PATH = '/usr/sbin:/sbin';
      const states = () => new Set(healthIn(sandbox).rows.map(({ state }) => state));
      assert.deepEqual(states(), new Set(['healthy']));
      sandbox.platform = 'linux';
      assert.ok(states().has('suspect'));
    });

    it("finds Homebrew's programs in a dry run, and the host in the doctor", async () => {
      const sandbox = fromDock({
        '.claude/settings.json': onStop(entry('brewed')),
        '../opt/homebrew/bin/brewed': executable('#!/bin/sh\necho found\n'),
        '~/.local/bin/claude': executable('#!/bin/sh\necho 9.8.7\n'),
      });
      const inventory = inventoryIn(sandbox);
      const [file] = inventory.files;
      const { stdout } = await executeHook(inventory, runnableOf({ file, hook: file.hooks[0] }), {}, {});
      assert.equal(stdout, 'found\n');
      assert.match(JSON.stringify(await programCheck(contextOf(sandbox), HOSTS.claude)), /9\.8\.7, at /);
    });
  });

  it("Codex's commands may be in the syntax of zsh, but not leave a quote open", () => {
    const verdicts = (command) =>
      ['/bin/bash', '/bin/zsh'].map((loginShell) => {
        const sandbox = new Sandbox({ '.codex/hooks.json': onStop(entry(command)) }, { platform: 'darwin' });
        return faultsIn(Object.assign(sandbox, { loginShell })).includes('command-syntax');
      });
    for (const command of ['ls *.js(N)', 'cat =(ls)', 'for x (a b) echo $x', '{ echo a }'])
      assert.deepEqual(verdicts(command), [true, false], command);
    assert.deepEqual(verdicts('echo "a'), [true, true]);
  });

  it('a project that is opened through a link, as /var is one, has the same rows', async () => {
    const sandbox = new Sandbox(
      { 'a.js': '', '.claude/settings.json': onStop(entry('node "$CLAUDE_PROJECT_DIR/a.js"')) },
      { platform: 'darwin' },
    );
    sandbox.git('init');
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex,gemini,copilot'));
    const link = `${new Sandbox().root}/var`;
    symlinkSync(sandbox.root, link);
    const statesIn = (folder) => healthIn(sandbox, folder).rows.map(({ id, state }) => `${id} ${state}`);
    assert.ok(statesIn('.').includes('tackle-hooks healthy'));
    assert.deepEqual(statesIn(`${link}/my café`), statesIn('.'));
  });
});
