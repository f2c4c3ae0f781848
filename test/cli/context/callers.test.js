import assert from 'node:assert/strict';
import { Sandbox } from '../../support/sandbox.js';
import { committed, json, SHOP } from './shop.js';

describe('tackle callers', () => {
  const callers = async (sandbox, ...names) =>
    (await json(sandbox, 'callers', ...names)).symbols.map(({ symbol, change, callers }) =>
      [symbol, change ?? [], callers.map(({ file, line, linked }) => `${file}:${line}${linked ? '' : '?'}`)]
        .flat()
        .join(' '),
    );

  it('finds uses under an alias too, and none in comments, strings or namesakes', async () => {
    const sandbox = new Sandbox({
      ...SHOP,
      'src/other.js': `const total = 'formatMoney';\nexport const show = (order) => \`\${order.total()}\`;`,
      'src/Price.vue': '<p>{{ formatMoney(1) }}</p>',
      'jobs/money.py': 'formatMoney(1)',
    });
    assert.deepEqual(await callers(sandbox, 'formatMoney', 'Cart.total', 'missing'), [
      'formatMoney src/cart.js:11 src/server.js:5 src/cart.js:1 src/server.js:2 src/Price.vue:1?',
      'Cart.total src/cart.js:11 src/server.js:5 test/cart.test.js:2 src/other.js:2?',
      'missing',
    ]);
    assert.match((await sandbox.tackle('callers')).stderr, /Name the symbols instead/);
  });

  it('starts from staged, unstaged and new code, the riskiest first', async () => {
    const sandbox = committed();
    assert.deepEqual(await callers(sandbox), []);
    sandbox.edit(
      'src/cart.js',
      (text) => `\n${text.replace('total() {', 'total(tax) {').replaceAll('\n', '\r\n')}`,
    );
    sandbox.git('add', '.');
    sandbox.edit('jobs/mail.py', (text) => text.replace('pass', 'return 1'));
    sandbox.remove('src/money.js');
    sandbox.write({ 'src/new.js': 'export function fresh() {}', 'README.md': 'Other' });
    assert.deepEqual(await callers(sandbox), [
      'formatMoney removed src/cart.js:12 src/server.js:5 src/cart.js:2 src/server.js:2',
      'Cart.total signature src/cart.js:12 src/server.js:5 test/cart.test.js:2',
      'retry_failed_deliveries body',
      'fresh added',
    ]);
    const { stdout } = await sandbox.tackle('callers');
    assert.match(stdout, /was: total\(\)\n {2}now: total\(tax\)\n[^]*Changed outside any symbol: README\.md/);
  });

  it('works before the first commit', async () => {
    const sandbox = new Sandbox({ 'a.py': 'def f(): pass\nf()\n' });
    sandbox.git('init', '-q');
    assert.deepEqual(await callers(sandbox), ['f added a.py:2']);
  });
});
