import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PipedSession, wiredCommands } from '../support/hooks.js';
import {
  installed,
  jsonOf,
  LOCK,
  PRE_HOOK,
  release,
  SETTINGS,
  SKILL,
  snapshot,
  stateOf,
  stepsOf,
  succeeds,
  withStamp,
} from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const TEMPLATE = 'hook-templates/pre-tool-use.cjs';
const rewriteTop = (line) => (text) => text.replace(/.*/, line);
const addLine = (line) => (text) => `${text}${line}\n`;

function editSettings(sandbox, change) {
  const settings = sandbox.readJson(SETTINGS);
  change(settings);
  sandbox.write({ [SETTINGS]: settings });
}

describe('tackle update', () => {
  let sandbox, next;
  before(
    () =>
      (next = release('9.0.0', {
        [TEMPLATE]: rewriteTop('const shipped = 1;'),
        'skill-templates/tackle-hooks/SKILL.md': addLine('New.'),
      })),
  );
  beforeEach(async () => (sandbox = await installed()));

  it('restores missing files and wiring', async () => {
    const before = snapshot(sandbox.project);
    sandbox.remove(SKILL);
    sandbox.remove(SETTINGS);
    assert.deepEqual(
      [await stateOf(sandbox, 'tackle-hooks'), await stateOf(sandbox, 'stop')],
      ['missing', 'missing'],
    );
    await succeeds(sandbox.tackle('update'));
    assert.deepEqual(snapshot(sandbox.project), before);
  });

  it('updates one component, or all that are outdated', async () => {
    await succeeds(sandbox.tackle('update', 'pre-tool-use', next));
    assert.match(sandbox.read(PRE_HOOK), /^const shipped/);
    assert.deepEqual(
      [await stateOf(sandbox, 'pre-tool-use', next), await stateOf(sandbox, 'tackle-hooks', next)],
      ['healthy', 'outdated'],
    );
    await succeeds(sandbox.tackle('update', next));
    assert.equal(await stateOf(sandbox, 'tackle-hooks', next), 'healthy');
  });

  it('merges into an edited file, release after release, and keeps its BOM and line ends', async () => {
    sandbox.edit(PRE_HOOK, (text) => `\ufeff${text}// Mine.\n`.replaceAll('\n', '\r\n'));
    assert.deepEqual(
      [await stateOf(sandbox, 'pre-tool-use'), await stateOf(sandbox, 'pre-tool-use', next)],
      ['modified', 'outdated'],
    );
    await succeeds(sandbox.tackle('update', next));
    const last = release('10.0.0', { [TEMPLATE]: rewriteTop('const shipped = 2;') });
    await succeeds(sandbox.tackle('update', last));
    assert.match(
      sandbox.read(PRE_HOOK),
      /^\ufeffconst shipped = 2;\r\n[^]*version 10\.0\.0\r\n[^]*\/\/ Mine\.\r\n$/,
    );
    assert.equal(await stateOf(sandbox, 'pre-tool-use', last), 'modified');
  });

  for (const [clash, edit] of [
    ['on one line', rewriteTop('const mine = 1;')],
    ['that would not load together', addLine('const shipped = 0;')],
  ]) {
    it(`leaves a file with changes ${clash} as it is, shows a diff, and updates the rest`, async () => {
      sandbox.edit(PRE_HOOK, edit);
      const mine = sandbox.read(PRE_HOOK);
      const { code, stdout } = await sandbox.tackle('update', next);
      assert.equal(code, 1);
      assert.match(stdout, /^\+const shipped = 1;/m);
      assert.equal(sandbox.read(PRE_HOOK), mine);
      assert.deepEqual(
        [await stateOf(sandbox, 'pre-tool-use', next), await stateOf(sandbox, 'tackle-hooks', next)],
        ['outdated', 'healthy'],
      );
    });
  }

  it('takes the shipped stamp as word that a conflict is settled', async () => {
    sandbox.edit(PRE_HOOK, (text) => withStamp(rewriteTop('const both = 1;')(text), '9.0.0'));
    await succeeds(sandbox.tackle('update', next));
    assert.match(sandbox.read(PRE_HOOK), /^const both/);
    assert.equal(await stateOf(sandbox, 'pre-tool-use', next), 'modified');
  });

  it('updates a file that git has taken back to an earlier release', async () => {
    const old = sandbox.read(PRE_HOOK);
    await succeeds(sandbox.tackle('update', next));
    sandbox.write({ [PRE_HOOK]: old });
    assert.equal(await stateOf(sandbox, 'pre-tool-use', next), 'outdated');
    await succeeds(sandbox.tackle('update', next));
    assert.match(sandbox.read(PRE_HOOK), /^const shipped/);
  });

  it('mends a stamp that was lowered by hand, and leaves one that was raised until that release comes', async () => {
    const edited = addLine('// Mine.')(sandbox.read(PRE_HOOK));
    sandbox.write({ [PRE_HOOK]: withStamp(edited, '0.0.1') });
    await succeeds(sandbox.tackle('update'));
    assert.equal(sandbox.read(PRE_HOOK), edited);

    sandbox.write({ [PRE_HOOK]: withStamp(edited, '9.0.0') });
    await succeeds(sandbox.tackle('update'));
    assert.equal(sandbox.read(PRE_HOOK), withStamp(edited, '9.0.0'));
    await succeeds(sandbox.tackle('update', next));
    assert.match(sandbox.read(PRE_HOOK), /^const shipped[^]*Mine/);
  });

  it('updates and wires an edited hook that an uninstall has left behind', async () => {
    sandbox.edit(PRE_HOOK, addLine('// Mine.'));
    await succeeds(sandbox.tackle('uninstall'));
    await succeeds(sandbox.tackle('install', next));
    assert.equal(wiredCommands(sandbox, 'PreToolUse').length, 1);
    assert.match(sandbox.read(PRE_HOOK), /^const shipped[^]*Mine/);
  });

  it('restores a blank script, and drops an entry that a merge has doubled', async () => {
    const before = snapshot(sandbox.project);
    sandbox.write({ [PRE_HOOK]: '' });
    editSettings(sandbox, ({ hooks }) => hooks.Stop.push(hooks.Stop[0]));
    await succeeds(sandbox.tackle('update'));
    assert.deepEqual(snapshot(sandbox.project), before);
  });

  it('follows entries that the user has moved to the local settings', async () => {
    const LOCAL = '.claude/settings.local.json';
    const entries = sandbox.readJson(SETTINGS);
    sandbox.write({ [LOCAL]: entries });
    sandbox.remove(SETTINGS);
    assert.equal((await sandbox.tackle('status')).code, 0);
    assert.equal((await sandbox.tackle('update')).stdout, 'Nothing to change.\n');
    await succeeds(sandbox.tackle('disable', 'post-tool-use'));
    assert.doesNotMatch(sandbox.read(LOCAL), /post-tool-use/);
    await succeeds(sandbox.tackle('enable', 'post-tool-use'));
    assert.deepEqual([sandbox.readJson(LOCAL), sandbox.has(SETTINGS)], [entries, false]);
    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(sandbox.readJson(LOCAL), {});
  });

  for (const command of [
    '"$NODE_BIN" "$CLAUDE_PROJECT_DIR/',
    'export A=1; /usr/bin/env node "$CLAUDE_PROJECT_DIR/',
    'node "$(git rev-parse --show-toplevel)/',
  ]) {
    it(`knows an entry that the user has changed to ${command}…`, async () => {
      editSettings(
        sandbox,
        ({ hooks }) => (hooks.SubagentStop[0].hooks[0].command = `${command}.tackle/hooks/stop.cjs"`),
      );
      assert.equal(await stateOf(sandbox, 'stop'), 'modified');
      assert.equal((await sandbox.tackle('update')).stdout, 'Nothing to change.\n');
      assert.match((await sandbox.tackle('uninstall')).stdout, /Your version is kept/);
      assert.equal(sandbox.has(SETTINGS), false);
    });
  }

  it('is told by the launcher of a damaged runtime, and mends it', async () => {
    sandbox.write({ '~/.tackle/runtime/dist/activity.cjs': '' });
    const launch = (command) => sandbox.run('node', ['.claude/skills/tackle.cjs', command]);
    assert.match((await launch('status')).stdout, /damaged/);
    assert.match((await launch('update')).stderr, /cannot repair itself/);
    await succeeds(sandbox.tackle('update'));
    assert.doesNotMatch((await launch('status')).stdout, /damaged/);
  });

  it('updates an entry that an earlier release wired, and keeps what the user changed in it', async () => {
    const shipped = sandbox.readJson(SETTINGS).hooks.Interrupt[0].hooks[0];
    const old = { ...shipped, command: 'node "$CLAUDE_PROJECT_DIR/.tackle/hooks/stop.cjs"' };
    const later = release('9.0.0', { 'hook-templates/stop.cjs': (text) => text });
    const path = join(later.from, 'dist/template-history.json');
    const history = JSON.parse(readFileSync(path, 'utf8'));
    history['hook-templates/stop.cjs'][
      sandbox.readJson(LOCK).components.stop.wiring
    ].wiring.claude.Interrupt = old;
    writeFileSync(path, JSON.stringify(history));
    editSettings(sandbox, ({ hooks }) => (hooks.Interrupt[0].hooks[0] = { ...old, timeout: 42 }));
    await succeeds(sandbox.tackle('update', later));
    assert.deepEqual(sandbox.readJson(SETTINGS).hooks.Interrupt[0], { hooks: [{ ...shipped, timeout: 42 }] });
  });

  it('never downgrades a component, a missing one or the runtime', async () => {
    await succeeds(sandbox.tackle('update', next));
    sandbox.remove(SKILL);
    const before = snapshot(sandbox.root);
    assert.match((await succeeds(sandbox.tackle('update'))).stdout, /later release/);
    await succeeds(sandbox.tackle('install'));
    assert.equal((await sandbox.tackle('reset', 'pre-tool-use')).code, 1);
    assert.deepEqual(snapshot(sandbox.root), before);
  });

  it('carries along what a later release added to the lock, and follows no path in it', async () => {
    const lock = sandbox.readJson(LOCK);
    const later = {
      ...lock,
      extra: 1,
      packs: [...lock.packs, 'later'],
      components: { ...lock.components, '../../home/x': lock.components.stop },
    };
    sandbox.write({ [LOCK]: later });
    for (const command of ['disable', 'enable']) await succeeds(sandbox.tackle(command, 'stop'));
    await succeeds(sandbox.tackle('update'));
    assert.deepEqual(sandbox.readJson(LOCK), later);
    assert.ok(!Object.keys(snapshot(sandbox.home)).some((path) => path.startsWith('x')));
  });

  for (const [fault, change, message] of [
    ['conflict markers', (text) => text.replace('\n', '\n<<<<<<< HEAD\n'), /lock\.json, line 2/],
    [
      'a wrong value',
      (text) => text.replace('"version": "', '"version": "x'),
      /lock\.json, line \d+: "components\.[\w-]+\.version"/,
    ],
    ['a later format', (text) => text.replace('"formatVersion": 2', '"formatVersion": 3'), /later release/],
  ]) {
    it(`refuses a lock with ${fault}, and status names it`, async () => {
      sandbox.edit(LOCK, change);
      const before = snapshot(sandbox.project);
      assert.match((await sandbox.tackle('update')).stderr, message);
      assert.match((await sandbox.tackle('status')).stdout, message);
      assert.deepEqual(snapshot(sandbox.project), before);
    });
  }

  it('refuses a project without Tackle', async () => {
    assert.match((await new Sandbox().tackle('update')).stderr, /not installed/);
  });
});

describe('tackle compare and reset', () => {
  it('show an edit, undo it, and keep a copy of it', async () => {
    const sandbox = await installed();
    const shipped = sandbox.read(PRE_HOOK);
    assert.equal((await jsonOf(sandbox, 'compare pre-tool-use')).diff, '');
    sandbox.edit(PRE_HOOK, addLine('// Mine.'));
    editSettings(sandbox, ({ hooks }) => (hooks.PreToolUse[0].matcher = 'Bash'));
    assert.match(
      (await sandbox.tackle('compare', 'pre-tool-use')).stdout,
      /^-\/\/ Mine\.$[^]*^- +"matcher": "Bash"/m,
    );

    const { stdout } = await succeeds(sandbox.tackle('reset', 'pre-tool-use'));
    assert.equal(sandbox.read(PRE_HOOK), shipped);
    assert.equal(await stateOf(sandbox, 'pre-tool-use'), 'healthy');
    const [script, settings] = Array.from(stdout.matchAll(/kept as (\S+)\.$/gm), ([, path]) =>
      sandbox.read(path),
    );
    assert.equal(script, `${shipped}// Mine.\n`);
    assert.match(settings, /"matcher": "Bash"/);
  });
});

describe('tackle disable and enable', () => {
  it('switch a hook off, through updates, and on again with the edits to its entry', async () => {
    const sandbox = await installed();
    editSettings(sandbox, ({ hooks }) => (hooks.PreToolUse[0].matcher = 'Bash'));
    const before = sandbox.readJson(SETTINGS);
    assert.equal(await stateOf(sandbox, 'pre-tool-use'), 'modified');
    for (const command of ['disable pre-tool-use', 'disable pre-tool-use', 'update', 'install'])
      await succeeds(sandbox.tackle(...command.split(' ')));
    assert.deepEqual(wiredCommands(sandbox, 'PreToolUse'), []);
    assert.equal(await stateOf(sandbox, 'pre-tool-use'), 'disabled');

    await succeeds(sandbox.tackle('enable', 'pre-tool-use'));
    assert.deepEqual(sandbox.readJson(SETTINGS), before);
    await new PipedSession(sandbox).start('Bash', { command: 'ls' });
    assert.equal((await stepsOf(sandbox)).length, 1);
  });

  it('give a skill back the setting that the user had for it', async () => {
    const settings = { skillOverrides: { 'tackle-hooks': 'name-only' } };
    const sandbox = await installed({ [SETTINGS]: settings });
    await succeeds(sandbox.tackle('disable', 'tackle-hooks'));
    assert.equal(await stateOf(sandbox, 'tackle-hooks'), 'disabled');
    await succeeds(sandbox.tackle('enable', 'tackle-hooks'));
    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(sandbox.readJson(SETTINGS), settings);
  });

  it("say so when the user's own settings keep a skill off", async () => {
    const sandbox = await installed({
      '~/.claude/settings.json': { skillOverrides: { 'tackle-hooks': 'off' } },
    });
    assert.equal(await stateOf(sandbox, 'tackle-hooks'), 'disabled');
    assert.match((await sandbox.tackle('enable', 'tackle-hooks')).stderr, /home\/\.claude\/settings\.json/);
  });
});
