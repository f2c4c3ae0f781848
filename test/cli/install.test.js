import assert from 'node:assert/strict';
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PipedSession } from '../support/hooks.js';
import {
  installed,
  jsonOf,
  LOCK,
  PRE_HOOK,
  SETTINGS,
  SKILL,
  snapshot,
  stateOf,
  stepsOf,
  succeeds,
} from '../support/installed.js';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';

const LIVED_IN = {
  permissions: { allow: ['Bash(npm test:*)'] },
  hooks: {
    Stop: [],
    PreToolUse: [
      { matcher: 'Bash', hooks: [{ type: 'command', command: 'echo .tackle/hooks/pre-tool-use.cjs é' }] },
    ],
    PostToolUse: [
      {
        hooks: [
          { type: 'command', command: 'node "$CLAUDE_PROJECT_DIR/.tackle/hooks/my-post-tool-use.cjs"' },
        ],
      },
    ],
  },
  model: 'opus',
};
const styled = (indent, lineEnd = '\n') => JSON.stringify(LIVED_IN, null, indent).replaceAll('\n', lineEnd);

describe('tackle install', () => {
  it('writes the templates as they are, and nothing that names this machine', async () => {
    const sandbox = await installed();
    assert.equal(
      sandbox.read(PRE_HOOK),
      readFileSync(join(REPOSITORY, 'hook-templates/pre-tool-use.cjs'), 'utf8'),
    );
    assert.doesNotMatch(
      JSON.stringify(snapshot(sandbox.project)),
      new RegExp(`${sandbox.root}|${REPOSITORY}`),
    );
    const { components } = await jsonOf(sandbox, 'status');
    assert.deepEqual([...new Set(components.map(({ state }) => state))], ['healthy']);
  });

  it('changes nothing the second time', async () => {
    const sandbox = await installed({ [SETTINGS]: LIVED_IN });
    const before = snapshot(sandbox.root, { times: true });
    for (const command of ['install', 'update'])
      assert.equal((await succeeds(sandbox.tackle(command))).stdout, 'Nothing to change.\n');
    assert.deepEqual(snapshot(sandbox.root, { times: true }), before);
  });

  it('shows what it would do with --dry-run, and writes nothing', async () => {
    const sandbox = new Sandbox({ [SETTINGS]: LIVED_IN });
    const before = snapshot(sandbox.root);
    const { stdout } = await succeeds(sandbox.tackle('install', '--dry-run'));
    assert.match(stdout, /create +\.tackle\/hooks\/pre-tool-use\.cjs/);
    assert.match(stdout, /^\+ +"async": true/m);
    const planned = await jsonOf(sandbox, 'install --dry-run');
    assert.deepEqual(snapshot(sandbox.root), before);
    assert.deepEqual(await jsonOf(sandbox, 'install'), planned);
  });

  it('works from a subfolder, and never takes the home folder for the project', async () => {
    const sandbox = new Sandbox({ 'src/deep/a.js': '', '~/.claude/settings.json': {}, '~/loose/a.js': '' });
    sandbox.git('init');
    await succeeds(sandbox.tackle('install', { cwd: 'src/deep' }));
    await succeeds(sandbox.tackle('install', { cwd: '~/loose' }));
    assert.ok(sandbox.has(LOCK) && sandbox.has(`~/loose/${LOCK}`));
    assert.match((await sandbox.tackle('install', { cwd: '~/' })).stderr, /home folder/);
    assert.deepEqual(sandbox.readJson('~/.claude/settings.json'), {});
  });

  it('takes a package with settings of its own for the project, as the host does', async () => {
    const sandbox = new Sandbox({ [`packages/a/${SETTINGS}`]: {} });
    sandbox.git('init');
    await succeeds(sandbox.tackle('install', { cwd: 'packages/a' }));
    assert.deepEqual([sandbox.has(LOCK), sandbox.has(`packages/a/${LOCK}`)], [false, true]);
  });

  it('warns when a setting keeps the hooks from running', async () => {
    const { stdout } = await new Sandbox({ [SETTINGS]: { disableAllHooks: true } }).tackle('install');
    assert.match(stdout, /Warning: .* will not run yet\. A setting switches all hooks off/);
  });

  it("makes a teammate's clone work without changing it", async () => {
    const original = await installed();
    for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Add Tackle']]) original.git(...args);
    const clone = new Sandbox({}, { name: 'elsewhere' });
    clone.git('clone', '-c', 'core.autocrlf=true', original.project, '.');
    await succeeds(clone.tackle('install'));
    await new PipedSession(clone).call('Read', { file_path: clone.path('a.js') });
    assert.deepEqual(
      (await stepsOf(clone)).map(({ files }) => files),
      [['a.js']],
    );
    assert.equal(clone.git('status', '--porcelain'), '');
    assert.equal(await stateOf(clone, 'pre-tool-use'), 'healthy');
  });

  it('puts the runtime where TACKLE_HOME says, and the hooks find it there', async () => {
    const sandbox = new Sandbox();
    sandbox.variables.TACKLE_HOME = sandbox.path('~/moved here');
    await succeeds(sandbox.tackle('install'));
    await new PipedSession(sandbox).call('Glob', {});
    assert.equal((await stepsOf(sandbox)).length, 1);
    assert.equal(sandbox.has('~/.tackle'), false);
  });

  it("leaves a file of the user's that has a component's name", async () => {
    const sandbox = new Sandbox({ [SKILL]: 'Mine.\n' });
    const { code, stdout } = await sandbox.tackle('install');
    assert.equal(code, 1);
    assert.match(stdout, /no record of installing/);
    await succeeds(sandbox.tackle('uninstall'));
    assert.equal(sandbox.read(SKILL), 'Mine.\n');
  });

  for (const args of [
    ['install', '--pack', 'nope'],
    ['install', '--host', 'nope'],
    ['update', 'nope'],
    ['reset'],
    ['nope'],
    ['status', '--format', 'xml'],
    [],
  ]) {
    it(`exits 2 for the wrong usage "tackle ${args.join(' ')}"`, async () => {
      const { code, stdout } = await new Sandbox().tackle(...args);
      assert.deepEqual({ code, stdout }, { code: 2, stdout: '' });
    });
  }
});

describe("promise: nothing of the user's is lost", () => {
  const SAVED_AS = {
    'four spaces and CRLF': styled(4, '\r\n'),
    'tabs and a BOM': `\ufeff${styled('\t')}\n\n`,
    'one line': styled(0),
    'UTF-16, as PowerShell saves it': Buffer.from(`\ufeff${styled(2, '\r\n')}`, 'utf16le'),
    'an empty object': '{}',
    'an empty table of hooks': '{\n  "hooks": { }\n}\n',
    nothing: '',
  };
  for (const [style, content] of Object.entries(SAVED_AS)) {
    it(`uninstall gives back the same bytes of settings with ${style}`, async () => {
      const sandbox = new Sandbox({ [SETTINGS]: content });
      const before = snapshot(sandbox.project);
      await succeeds(sandbox.tackle('install'));
      assert.equal(await stateOf(sandbox, 'post-tool-use'), 'healthy');
      await succeeds(sandbox.tackle('disable', 'tackle-hooks'));
      await succeeds(sandbox.tackle('uninstall'));
      assert.deepEqual(snapshot(sandbox.project), before);
    });
  }

  it('install keeps the other hooks, keys, order, indentation, line ends and mode', async () => {
    const sandbox = new Sandbox({ [SETTINGS]: styled(4, '\r\n') });
    chmodSync(sandbox.path(SETTINGS), 0o600);
    await succeeds(sandbox.tackle('install'));
    const after = sandbox.readJson(SETTINGS);
    assert.equal(sandbox.read(SETTINGS), JSON.stringify(after, null, 4).replaceAll('\n', '\r\n'));
    assert.deepEqual(Object.keys(after), Object.keys(LIVED_IN));
    assert.deepEqual(after.hooks.PreToolUse[0], LIVED_IN.hooks.PreToolUse[0]);
    assert.equal(statSync(sandbox.path(SETTINGS)).mode & 0o777, 0o600);
  });

  it('uninstall leaves an empty project empty, even when the lock is gone', async () => {
    const sandbox = await installed();
    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(readdirSync(sandbox.project), []);
    await succeeds(sandbox.tackle('install'));
    sandbox.remove(LOCK);
    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(snapshot(sandbox.project), { [SETTINGS]: ['{}\n', false] });
  });

  it('uninstall keeps tasks, notes, edited components and what the user added to the settings', async () => {
    const sandbox = await installed({ '.tackle/tasks/a.md': 'A task', '.tackle/PROJECT_NOTES.md': 'Notes' });
    const mine = { type: 'command', command: 'echo mine' };
    const joined = {
      hooks: [{ type: 'command', command: 'lint && node "$CLAUDE_PROJECT_DIR/.tackle/hooks/stop.cjs"' }],
    };
    const settings = sandbox.readJson(SETTINGS);
    settings.hooks.PreToolUse[0].hooks.push(mine);
    settings.hooks.Stop.push(joined);
    sandbox.write({ [SETTINGS]: settings });
    sandbox.edit(PRE_HOOK, (text) => `${text}// Mine.\n`);

    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(sandbox.readJson(SETTINGS), {
      hooks: { PreToolUse: [{ matcher: '.', hooks: [mine] }], Stop: [joined] },
    });
    assert.deepEqual(
      Object.keys(snapshot(sandbox.project))
        .filter((path) => !path.includes('/state/'))
        .sort(),
      [SETTINGS, '.tackle/PROJECT_NOTES.md', PRE_HOOK, '.tackle/hooks/stop.cjs', '.tackle/tasks/a.md'],
    );
  });

  for (const [fault, content, message] of [
    [
      'a trailing comma',
      '{\n  "a": 1,\n  "b": 2,\n}',
      /settings\.json, line 3: JSON allows no trailing comma/,
    ],
    ['a comment', '{\r\n  // why\r\n  "a": 1\r\n}', /settings\.json, line 2: JSON allows no comments/],
    [
      'hooks of the wrong type',
      '{\n"hooks": {\n"SessionEnd": "x"\n}\n}',
      /settings\.json, line 3: "hooks.SessionEnd" must be an array/,
    ],
    ['bytes that are not UTF-8', Buffer.from('{"a": "é"}', 'latin1'), /not UTF-8/],
    ['endless nesting', '['.repeat(100_000), /limit of 100 levels/],
    ['50 MB', ' '.repeat(50e6), /limit of 5 MB/],
  ]) {
    it(`settings with ${fault} are left alone, and the message says why`, async () => {
      const sandbox = new Sandbox({ [SETTINGS]: content });
      const { code, stderr } = await sandbox.tackle('install');
      assert.equal(code, 1);
      assert.match(stderr, message);
      assert.ok(readFileSync(sandbox.path(SETTINGS)).equals(Buffer.from(content)));
      assert.deepEqual(readdirSync(sandbox.project), ['.claude']);
    });
  }

  it('a link inside the project stays a link', async () => {
    const sandbox = new Sandbox({ 'config/claude.json': '{}', '.claude/keep': '' });
    symlinkSync('../config/claude.json', sandbox.path(SETTINGS));
    await succeeds(sandbox.tackle('install'));
    assert.ok(lstatSync(sandbox.path(SETTINGS)).isSymbolicLink());
    assert.match(sandbox.read('config/claude.json'), /pre-tool-use/);
  });

  for (const [link, target] of [
    [SETTINGS, '~/dotfiles/settings.json'],
    ['.claude/skills', '~/dotfiles'],
    [LOCK, '~/dotfiles/not-there-yet'],
  ]) {
    it(`${link}, a link out of the project, is written through only after the user agrees`, async () => {
      const sandbox = new Sandbox({ '~/dotfiles/settings.json': '{}' });
      mkdirSync(join(sandbox.path(link), '..'));
      symlinkSync(sandbox.path(target), sandbox.path(link));
      const before = snapshot(sandbox.root);
      const { code, stderr } = await sandbox.tackle('install');
      assert.equal(code, 1);
      assert.match(stderr, /leads out of the project.*--follow-links/);
      assert.deepEqual(snapshot(sandbox.root), before);

      await succeeds(sandbox.tackle('install', '--follow-links'));
      assert.ok(lstatSync(sandbox.path(link)).isSymbolicLink());
      assert.match(JSON.stringify(snapshot(sandbox.path('~/dotfiles'))), /tackle/);
    });
  }
});
