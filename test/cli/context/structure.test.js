import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { succeeds } from '../../support/installed.js';
import { executable, REPOSITORY, Sandbox } from '../../support/sandbox.js';
import { committed, json, SHOP } from './shop.js';

const FILE = '.tackle/STRUCTURE.json';
const mapFiles = (change) =>
  Object.fromEntries(Object.entries(SHOP).map(([path, text]) => change(path, text)));

describe('tackle structure', () => {
  const written = async (sandbox, options = {}) =>
    (await succeeds(sandbox.tackle('structure', options))) && sandbox.read(FILE);
  const staged = async (sandbox) => (await succeeds(sandbox.tackle('structure', '--staged'))).stdout;

  it('lists modules, exports and imports, and says whether that changed', async () => {
    const sandbox = new Sandbox(SHOP);
    assert.deepEqual(await json(sandbox, 'structure'), {
      file: FILE,
      changed: true,
      tracked: false,
      leftOut: [],
    });
    const { modules } = sandbox.readJson(FILE);
    assert.equal(
      Object.keys(modules).join(' '),
      'jobs/mail.py src/cart.js src/money.js src/server.js test/cart.test.js',
    );
    assert.deepEqual(modules['src/cart.js'], {
      language: 'JavaScript',
      exports: ['Cart'],
      imports: ['./money.js'],
    });
    sandbox.edit('src/cart.js', (text) => `\n\n${text.replace('return 0', 'return 1')}`);
    assert.equal((await json(sandbox, 'structure')).changed, false);
  });

  it('gives the same bytes from disk and from git, whatever the folder, line ends and locale', async () => {
    const expected = await written(new Sandbox(SHOP, { name: 'other' }));
    const windows = committed(
      mapFiles((path, text) => [
        path,
        typeof text === 'string' ? `\ufeff${text.replaceAll('\n', '\r\n')}` : text,
      ]),
    );
    assert.equal(await written(windows, { env: { LANG: 'tr_TR.UTF-8', TZ: 'Asia/Tokyo' } }), expected);
    assert.equal(await staged(windows), expected);
  });

  it('takes from the index what it knows of staged files, and nothing that is not staged', async () => {
    const sandbox = committed(
      Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`m${n}.js`, `export const v${n} = 1;`])),
    );
    const expected = await written(sandbox);
    sandbox.write({ 'm1.js': 'export const unstaged = 1;', 'later.js': 'export const later = 1;' });
    sandbox.git('add', '--intent-to-add', 'later.js');
    sandbox.remove('m2.js');
    assert.match(await written(sandbox), /unstaged/);
    assert.equal(await staged(sandbox), expected);
    sandbox.remove('.tackle');
    assert.equal(await staged(sandbox), expected);
  });

  it('sees what each kind of commit holds, in a subfolder and in a linked worktree', async () => {
    const sandbox = committed({
      'app/.claude/settings.json': {},
      'app/a.js': 'export let a;',
      'app/b.js': 'export let b;',
      'c.js': 'export let c;',
    });
    const command = `"${process.execPath}" "${join(REPOSITORY, 'dist/cli.cjs')}" structure --staged`;
    sandbox.write({
      '.git/hooks/pre-commit': executable(`#!/bin/sh\ncd app && ${command} > "$HOME/seen"\n`),
    });
    sandbox.git('worktree', 'add', '-q', '../linked');
    for (const root of ['.', '../linked']) {
      const commit = (...args) => {
        sandbox.git('-C', root, 'commit', '-qm', 'Next', '--allow-empty', ...args);
        return Object.entries(sandbox.readJson('~/seen').modules)
          .map(([path, { exports }]) => `${path}:${exports}`)
          .join(' ');
      };
      sandbox.write({ [`${root}/app/a.js`]: 'export let a2;', [`${root}/app/b.js`]: 'export let b2;' });
      assert.equal(commit(), 'a.js:a b.js:b');
      assert.equal(commit('app/a.js'), 'a.js:a2 b.js:b');
      assert.equal(commit('-a'), 'a.js:a2 b.js:b2');
    }
  });

  it('merges when two branches change neighbouring modules', async () => {
    const sandbox = committed();
    const printed = async () => (await sandbox.tackle('structure', '--print')).stdout;
    for (const [branch, file] of [['main'], ['left', 'src/cart.js'], ['right', 'src/money.js']]) {
      sandbox.git('checkout', '-qB', branch, 'main');
      if (file) sandbox.edit(file, (text) => `import 'x';\n${text}export const ${branch} = 1;\n`);
      sandbox.write({ [FILE]: await printed() });
      sandbox.git('add', '.');
      sandbox.git('commit', '-qm', branch);
    }
    sandbox.git('merge', '-q', 'left', '-m', 'Merge');
    assert.equal(sandbox.read(FILE), await printed());
  });

  it('writes through no link', async () => {
    const sandbox = new Sandbox({ ...SHOP, '~/mine': 'mine' });
    mkdirSync(sandbox.path('.tackle'));
    symlinkSync(sandbox.path('~/mine'), sandbox.path(FILE));
    const { code, stderr } = await sandbox.tackle('structure');
    assert.deepEqual([code, sandbox.read('~/mine')], [1, 'mine']);
    assert.match(stderr, /behind a link/);
  });
});
