import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { offlinePrefix } from '../../scripts/lib/system.js';
import { PipedSession } from '../support/hooks.js';
import { stepsOf, succeeds } from '../support/installed.js';
import { REPOSITORY, Sandbox, tempFolder } from '../support/sandbox.js';

const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--prefer-offline', '--no-audit', '--loglevel=error'], {
    cwd,
    encoding: 'utf8',
  });

/** Installs the package from `source` into a folder of its own, and uses its `tackle` as a user would. */
async function assertWorksFrom(source, { isGlobal = false } = {}) {
  const prefix = tempFolder();
  npm(prefix, 'install', '--prefix', prefix, `--global=${isGlobal}`, source);
  const [packages, bin] = isGlobal ? ['lib/node_modules', 'bin'] : ['node_modules', 'node_modules/.bin'];
  assert.deepEqual(
    readdirSync(join(prefix, packages)).filter((name) => !name.startsWith('.')),
    ['tackle-hooks'],
  );
  const sandbox = new Sandbox();
  const [program, ...args] = [...offlinePrefix(), join(prefix, bin, 'tackle'), 'install'];
  await succeeds(sandbox.run(program, args, { env: { PATH: `${sandbox.variables.PATH}:/usr/sbin` } }));
  await new PipedSession(sandbox).call('Glob', { pattern: '*' });
  assert.equal((await stepsOf(sandbox)).length, 1);
}

describe('the npm package', function () {
  this.timeout(300_000);
  let copy;
  // Packing builds, which must not pull `dist` from under the other tests.
  before(() => {
    copy = new Sandbox({}, { name: 'checkout' });
    const isSource = (path) =>
      !/\/(node_modules|\.cache|\.git|dist|compiled)$/.test(path.slice(REPOSITORY.length - 1));
    cpSync(REPOSITORY, copy.project, { recursive: true, filter: isSource });
    for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Copy']]) copy.git(...args);
  });

  it('works when installed from a git URL', () => assertWorksFrom(`git+file://${copy.project}`));

  it('works when installed globally from a git URL', () =>
    assertWorksFrom(`git+file://${copy.project}`, { isGlobal: true }));

  it('works when installed from `npm pack`', () => {
    symlinkSync(join(REPOSITORY, 'node_modules'), copy.path('node_modules'));
    return assertWorksFrom(copy.path(npm(copy.project, 'pack').trim().split('\n').at(-1)));
  });
});
