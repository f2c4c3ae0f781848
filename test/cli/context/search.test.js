import assert from 'node:assert/strict';
import { Sandbox } from '../../support/sandbox.js';
import { found, json, SHOP } from './shop.js';

describe('tackle search', () => {
  const sandbox = new Sandbox({
    ...SHOP,
    '.claude/settings.json': {},
    'ios/Till.swift':
      'import UIKit\r\n\r\nfinal class Till {\r\n  /// Rings the bell.\r\n  func openDrawer() {\r\n  }\r\n}\r\n',
    'src/feed.js': 'export function feed() {}\nexport function feedAll() { feed(); feed(); }',
    'src/zoo.js': 'function feedTheQuokka() {}',
    'ios/Shop.swift': 'func close() {\n  Till().openDrawer()\n  Till().openDrawer()\n}\n',
    'src/größe.js': '// 计算订单的重量\nexport function berechneGröße() {}',
    ...Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`notes/${n}.txt`, 'walrus'])),
  });
  const best = async (...query) => {
    const [{ file, line, symbol }] = (await json(sandbox, 'search', ...query)).results;
    return `${file}:${line} ${symbol}`;
  };

  it('answers a question with a symbol, from any subfolder, quoted or not', async () => {
    const expected = 'jobs/mail.py:1 retry_failed_deliveries';
    assert.equal(await best('where is a failing delivery retried?', { cwd: 'src' }), expected);
    assert.deepEqual(
      await json(sandbox, 'search', 'cart', 'price'),
      await json(sandbox, 'search', 'cart price'),
    );
  });

  it('puts a definition before its uses and its tests', async () => {
    assert.equal(await best('formatMoney'), 'src/money.js:2 formatMoney');
    assert.equal(await best('where is feedTheQuokka defined'), 'src/zoo.js:1 feedTheQuokka');
    assert.equal(await best('cart total'), 'src/cart.js:5 total');
  });

  it('finds definitions in a language that it has no grammar for', async () => {
    assert.equal(await best('Till'), 'ios/Till.swift:3 Till');
    for (const query of ['openDrawer', 'Till.openDrawer', 'where is the bell rung'])
      assert.equal(await best(query), 'ios/Till.swift:5 openDrawer');
  });

  it('finds other text by its line, and words of other scripts', async () => {
    assert.equal(await best('zeppelins'), 'README.md:3 null');
    for (const word of ['größe'.normalize('NFD'), '订单'])
      assert.equal(await best(word), 'src/größe.js:2 berechneGröße');
  });

  it('fuses phrasings, and one that finds nothing does no harm', async () => {
    const files = await found(
      sandbox,
      'resend bounced messages',
      'failed deliveries',
      'the zeppelin',
      'xyzzy plugh',
    );
    assert.deepEqual(files.slice(0, 2), ['jobs/mail.py', 'README.md']);
  });

  it('gives ten files unless told otherwise, and none for no match', async () => {
    assert.equal((await found(sandbox, 'walrus')).length, 10);
    assert.equal((await found(sandbox, 'walrus', '--limit', '11')).length, 11);
    for (const query of ['xyzzy', '(.*[', '']) assert.deepEqual(await found(sandbox, query), []);
    assert.equal((await sandbox.tackle('search')).code, 2);
  });
});

describe('the first search of a large project', () => {
  it('gives first results and its progress on stderr, and the next search neither', async () => {
    const notes = Array.from({ length: 2000 }, (_, n) => [`notes/${n}.txt`, 'A note.']);
    const sandbox = new Sandbox({ ...SHOP, ...Object.fromEntries(notes) });
    const first = await sandbox.tackle('search', 'mail that bounced');
    assert.match(first.stderr, /^First results, from \d+ of 2007 files:\n1\.00 +jobs\/mail\.py:1 /);
    assert.match(first.stderr, /^Indexing: \d+ of 2007 files$/m);
    assert.match(first.stdout, /^1\.00 +jobs\/mail\.py:1 /);
    const next = await sandbox.tackle('search', 'mail that bounced');
    assert.deepEqual([next.stdout, next.stderr], [first.stdout, '']);
  });
});

describe('tackle pack', () => {
  const many = Array.from({ length: 60 }, (_, n) => [
    `src/parts/p${n % 7}/部品${n}.js`,
    `export function part${n}(a, b) {}`,
  ]);
  const sandbox = new Sandbox({ ...SHOP, ...Object.fromEntries(many) });

  it('stays within any budget, and spends a small one on what is imported most', async () => {
    for (const budget of [1, 12, 90, 500]) {
      const { text, tokens } = await json(sandbox, 'pack', '--budget', `${budget}`);
      assert.ok(tokens <= budget && Buffer.byteLength(text) <= 3.5 * budget, text);
      if (budget >= 90)
        assert.match(text, /^# Tree\n[^]*src\/money\.js\n {2}2 export function formatMoney\(cents\)\n/);
      if (budget >= 90) assert.ok(tokens > 0.8 * budget);
    }
  });

  it('takes a folder, a file or a question', async () => {
    assert.deepEqual((await json(sandbox, 'pack', 'jobs/')).files, ['jobs/mail.py']);
    assert.match(
      (await json(sandbox, 'pack', 'src/cart.js')).text,
      /4 export class Cart\n {2}5 Cart: total\(\)/,
    );
    assert.equal((await json(sandbox, 'pack', 'bounced', 'messages')).files[0], 'jobs/mail.py');
  });

  it('refuses a path that is missing or outside the project', async () => {
    for (const path of ['src/nothing.js', '..']) {
      const { code, stderr } = await sandbox.tackle('pack', path);
      assert.equal(code, 1);
      assert.match(stderr, /no file or folder of this project/);
    }
  });
});
