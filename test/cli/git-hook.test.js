import assert from 'node:assert/strict';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { jsonOf, snapshot, stateOf, succeeds } from '../support/installed.js';
import { executable, REPOSITORY, Sandbox } from '../support/sandbox.js';
import { commitAll } from '../support/tasks.js';

const HOOK = '.git/hooks/pre-commit';
const STRUCTURE = '.tackle/STRUCTURE.json';
const MANAGERS = join(REPOSITORY, 'test/hosts/node_modules');
const LEFTHOOK = join(MANAGERS, `lefthook-${process.platform}-${process.arch}/bin/lefthook`);
const exporting = (name) => `export function ${name}() {}\n`;

/** It tracks the structure, which gives the hook work to do. */
function repository(files = { [STRUCTURE]: '{}' }) {
  const sandbox = new Sandbox({ 'a.js': exporting('first'), ...files });
  commitAll(sandbox);
  return sandbox;
}

const install = (sandbox, options = {}) => succeeds(sandbox.tackle('install', '--pack', 'context', options));

/** Commits a new export, and says whether the commit's structure has it. */
function commitsStructure(sandbox, name, folder = '.') {
  sandbox.write({ [`${folder}/${name}.js`]: exporting(name) });
  sandbox.git('-C', folder, 'add', '-A');
  sandbox.git('-C', folder, 'commit', '-m', name);
  return sandbox.git('-C', folder, 'show', 'HEAD', '--', STRUCTURE).includes(`"${name}`);
}

describe("git's pre-commit hook", () => {
  it('stages the structure of what is staged, in every way of committing, and leaves it clean', async () => {
    const sandbox = repository();
    await install(sandbox);
    assert.equal(await stateOf(sandbox, 'pre-commit'), 'healthy');
    assert.ok(commitsStructure(sandbox, 'second'));
    const committed = (...args) => {
      sandbox.git('commit', '-m', 'Work', ...args);
      assert.doesNotMatch(sandbox.git('status', '--short'), /STRUCTURE/);
      return sandbox
        .git('show', `HEAD:${STRUCTURE}`)
        .match(/\w+Export/g)
        .sort();
    };

    sandbox.write({ 'a.js': exporting('stagedExport') });
    sandbox.git('add', 'a.js');
    sandbox.write({ 'a.js': exporting('unstagedExport'), 'new.js': exporting('untrackedExport') });
    assert.deepEqual(committed(), ['stagedExport']);

    sandbox.git('add', 'new.js');
    assert.deepEqual(committed('a.js'), ['unstagedExport']);
    assert.equal(sandbox.git('status', '--short'), 'A  new.js\n');

    sandbox.write({ 'a.js': exporting('allExport') });
    assert.deepEqual(committed('-a'), ['allExport', 'untrackedExport']);
  });

  it('works in a worktree, and for a project in a subfolder', async () => {
    const sandbox = repository({ "it's/.claude/settings.json": {}, [`it's/${STRUCTURE}`]: '{}' });
    await install(sandbox, { cwd: "it's" });
    assert.ok(commitsStructure(sandbox, 'second', "it's"));
    sandbox.git('worktree', 'add', '../other');
    assert.ok(commitsStructure(sandbox, 'third', "../other/it's"));
    assert.doesNotMatch(sandbox.read(`it's/${STRUCTURE}`), /third/);
    await succeeds(sandbox.tackle('uninstall', { cwd: "../other/it's" }));
    assert.ok(sandbox.has(HOOK));
    await succeeds(sandbox.tackle('uninstall', { cwd: "it's" }));
    assert.ok(!sandbox.has(HOOK));
  });

  it('lets two branches that add neighbouring files merge', async () => {
    const sandbox = repository();
    await install(sandbox);
    commitAll(sandbox);
    sandbox.git('branch', 'other');
    commitsStructure(sandbox, 'billing');
    sandbox.git('checkout', 'other');
    commitsStructure(sandbox, 'cart');
    sandbox.git('merge', '-');
    assert.deepEqual(Object.keys(sandbox.readJson(STRUCTURE).modules).sort(), [
      'a.js',
      'billing.js',
      'cart.js',
    ]);
  });

  it("leaves the structure as the project's formatter has made it", async () => {
    const sandbox = repository();
    await install(sandbox);
    commitsStructure(sandbox, 'second');
    const formatted = JSON.stringify(sandbox.readJson(STRUCTURE), null, '\t');
    sandbox.write({ [STRUCTURE]: formatted });
    sandbox.git('commit', '-am', 'Format');
    assert.equal(sandbox.git('show', `HEAD:${STRUCTURE}`), formatted);
  });

  const MINE = 'echo ran >> "$HOME/mine"';
  const SETUPS = {
    "the user's own hook": (sandbox) =>
      sandbox.write({ [HOOK]: executable(`#!/usr/bin/env bash\nset -e\n${MINE}\nexit 0`) }),
    'core.hooksPath': (sandbox) => {
      sandbox.write({ 'hooks/pre-commit': executable(`#!/bin/sh\n${MINE}\n`) });
      sandbox.git('config', 'core.hooksPath', 'hooks');
    },
    husky: (sandbox) => {
      if (!sandbox.has('.husky')) sandbox.write({ '.husky/pre-commit': `${MINE}\n` });
      return succeeds(sandbox.run('node', [join(MANAGERS, 'husky/bin.js')]));
    },
    lefthook: (sandbox) => {
      if (!sandbox.has('lefthook.yml'))
        sandbox.write({ 'lefthook.yml': `pre-commit:\n    # Mine.\n    jobs:\n        - run: ${MINE}\n` });
      sandbox.variables.LEFTHOOK_BIN = LEFTHOOK;
      return succeeds(sandbox.run(LEFTHOOK, ['install', '--force']));
    },
  };
  for (const [name, setUp] of Object.entries(SETUPS)) {
    it(`lives beside ${name}, and leaves it as it was`, async () => {
      const sandbox = repository();
      await setUp(sandbox);
      const theirs = () =>
        Object.entries(snapshot(sandbox.project)).filter(([path]) =>
          /pre-commit$|^lefthook|^\.git\/config/.test(path),
        );
      const before = theirs();
      await install(sandbox);
      // A hook manager writes its files anew whenever it is installed.
      if (/husky|lefthook/.test(name)) await setUp(sandbox);
      assert.equal(await stateOf(sandbox, 'pre-commit'), 'healthy');
      assert.ok(commitsStructure(sandbox, 'second'));
      assert.equal(sandbox.read('~/mine'), 'ran\n');
      await succeeds(sandbox.tackle('uninstall'));
      assert.deepEqual(theirs(), before);
    });
  }

  const NOT_OURS = {
    'a hook in Python': (sandbox) => sandbox.write({ [HOOK]: executable('#!/usr/bin/env python3\n') }),
    'a script that other hooks may link to': (sandbox) => {
      sandbox.write({ 'any-hook.sh': executable('#!/bin/sh\n') });
      symlinkSync('../../any-hook.sh', sandbox.path(HOOK));
    },
    'a hook that is switched off': (sandbox) => sandbox.write({ [HOOK]: '#!/bin/sh\nexit 1\n' }),
    'hooks that all repositories share': (sandbox) => {
      sandbox.write({ '~/hooks/pre-commit': executable('#!/bin/sh\n') });
      sandbox.git('config', '--global', 'core.hooksPath', '~/hooks');
    },
  };
  for (const [name, setUp] of Object.entries(NOT_OURS)) {
    it(`leaves ${name} alone, and says which line to add`, async () => {
      const sandbox = repository();
      setUp(sandbox);
      assert.match(
        (await install(sandbox)).stdout,
        /leaves it alone.*node '\.\/\.tackle\/hooks\/pre-commit\.cjs'/,
      );
      assert.doesNotMatch(sandbox.read(sandbox.has(HOOK) ? HOOK : '~/hooks/pre-commit'), /tackle/);
      assert.equal(await stateOf(sandbox, 'pre-commit'), 'inactive');
    });
  }

  it('never fails a commit through a fault of its own', async () => {
    const sandbox = repository();
    await install(sandbox);
    const script = '.tackle/hooks/pre-commit.cjs';
    const faults = [
      () => {
        sandbox.git('update-index', '--skip-worktree', STRUCTURE);
        sandbox.remove(STRUCTURE);
        sandbox.write({ [`${STRUCTURE}/in-the-way`]: '', '.tackle/state': '' });
      },
      () => sandbox.remove('~/.tackle'),
      () => sandbox.write({ [script]: 'not ( JavaScript' }),
      () => sandbox.remove(script),
    ];
    faults.forEach((fault, index) => {
      fault();
      assert.equal(commitsStructure(sandbox, `fault${index}`), false);
    });
  });

  it('commits nothing of a .tackle that git ignores', async () => {
    const sandbox = repository({ '.gitignore': '.tackle\n' });
    await install(sandbox);
    assert.equal(commitsStructure(sandbox, 'second'), false);
  });

  it('has a row that follows it: gone, restored, without its run bit, and switched off', async () => {
    const sandbox = repository();
    await install(sandbox);
    sandbox.remove(HOOK);
    assert.equal(await stateOf(sandbox, 'pre-commit'), 'missing');
    await succeeds(sandbox.tackle('update'));
    assert.deepEqual((await jsonOf(sandbox, 'update')).changes, []);
    chmodSync(sandbox.path(HOOK), 0o644);
    assert.equal(await stateOf(sandbox, 'pre-commit'), 'inactive');
    await succeeds(sandbox.tackle('disable', 'pre-commit'));
    assert.deepEqual([await stateOf(sandbox, 'pre-commit'), sandbox.has(HOOK)], ['disabled', false]);
    await succeeds(sandbox.tackle('enable', 'pre-commit'));
    assert.ok(commitsStructure(sandbox, 'second'));
  });
});
