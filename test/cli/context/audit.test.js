import assert from 'node:assert/strict';
import { jsonOf } from '../../support/installed.js';
import { AWS_KEY, GITHUB_TOKEN, PRIVATE_KEY } from '../../unit/packs/context/made-up-secrets.js';
import { Sandbox } from '../../support/sandbox.js';
import { committed, SHOP } from './shop.js';

describe('tackle audit', () => {
  let sandbox;
  beforeEach(() => {
    sandbox = committed({
      ...SHOP,
      '.gitignore': '.env.local\n',
      '.env.local': `KEY=${AWS_KEY}\n`,
      '.env': `# Ours\nKEY=${AWS_KEY}\n`,
      'src/rules.js': `// Decides.\nexport function decide(a) {\n${'  if (a) a--;\n'.repeat(15)}}\n`,
      'test/rules.test.js': 'decide();',
    });
    sandbox.write({ 'deploy/id_rsa': PRIVATE_KEY });
  });
  const findings = async (...args) => (await jsonOf(sandbox, ['audit', ...args].join(' '))).findings;
  const places = (list) => list.map(({ kind, file, line }) => `${kind} ${file}:${line}`);

  it('reports each kind with file and line, the most severe first', async () => {
    assert.deepEqual(places(await findings()), [
      'secret .env:2',
      'secret deploy/id_rsa:1',
      'untested jobs/mail.py:1',
      'complexity src/rules.js:2',
      'untested src/server.js:4',
      'undocumented src/server.js:4',
    ]);
  });

  it('fails only for a secret, and never quotes one', async () => {
    const { code, stdout } = await sandbox.tackle('audit');
    assert.equal(code, 1);
    assert.match(stdout, /\.env:2 .*AWS key/);
    assert.ok(!stdout.includes(AWS_KEY.slice(4)));
    assert.equal((await sandbox.tackle('audit', 'src')).code, 0);
  });

  it('keeps to the paths and kinds given', async () => {
    assert.deepEqual(places(await findings('src/cart.js', 'deploy')), ['secret deploy/id_rsa:1']);
    assert.deepEqual(places(await findings('--kind', 'complexity')), ['complexity src/rules.js:2']);
    assert.match((await sandbox.tackle('audit', 'nothing.js')).stderr, /no file or folder/);
  });

  it('takes paths from a subfolder or from the root', async () => {
    for (const path of ['server.js', 'src/server.js'])
      assert.match(
        (await sandbox.tackle('audit', path, { cwd: 'src' })).stdout,
        /src\/server\.js:4[^]*2 findings/,
      );
  });

  it('calls a file untested only if no test leads to it', async () => {
    sandbox = new Sandbox({
      'package.json': { main: 'app.js' },
      'app.js': `require('./lib/route');\nfunction start() {}`,
      'lib/route.js': 'function route() {}',
      'lib/lonely.js': 'function lonely() {}',
      'test/support/start.js': `require('../..');`,
      'test/all.js': `require('./support/start');`,
      'src/main/java/shop/Cart.java': 'class Cart { void total() { new Tax(); } }',
      'src/main/java/shop/Tax.java': 'class Tax { void rate() {} }',
      'src/main/java/shop/Lonely.java': 'class Lonely { void sigh() {} }',
      'src/test/java/shop/CartTest.java': 'class CartTest {}',
      'src/Shop/Till.cs': 'class Till { void Open() {} }',
      'tests/Shop.Tests/All.cs': 'class All { Till till; }',
      'db/methods.go': 'package db\nfunc (d Db) Vacuum() {}',
      'db/all_test.go': 'package db\nfunc TestIt() { d.Vacuum() }',
      'c/sum.h': 'int sum();',
      'c/sum.c': 'int sum() {}',
      'test/all.c': '#include "sum.h"',
      'shop/__init__.py': 'def boot(): pass',
      'shop/mail.py': 'def send(): pass',
      'test/test_all.py': 'import shop.mail',
    });
    assert.deepEqual(places(await findings('--kind', 'untested')), [
      'untested lib/lonely.js:1',
      'untested src/main/java/shop/Lonely.java:1',
    ]);
    assert.deepEqual(await findings('--kind', 'untested', 'lib/route.js'), []);
  });

  it('keeps fingerprints when lines move, and gives a new finding a new one', async () => {
    const before = new Set((await findings()).map(({ fingerprint }) => fingerprint));
    for (const file of ['src/rules.js', 'src/server.js']) sandbox.edit(file, (text) => `\r\n\r\n${text}`);
    sandbox.edit('.env', (text) => `OTHER=${GITHUB_TOKEN}\n${text}`);
    const after = await findings();
    assert.equal(after.length, before.size + 1);
    assert.deepEqual(places(after.filter(({ fingerprint }) => !before.has(fingerprint))), ['secret .env:1']);
  });
});
