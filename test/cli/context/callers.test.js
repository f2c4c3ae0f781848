import assert from 'node:assert/strict';
import { Sandbox } from '../../support/sandbox.js';
import { committed, json, SHOP } from './shop.js';

describe('tackle callers', () => {
  const rowOf = ({ symbol, change, callers }) =>
    [symbol, change ?? [], callers.map(({ file, line, linked }) => `${file}:${line}${linked ? '' : '?'}`)]
      .flat()
      .join(' ');
  const callers = async (sandbox, ...names) => (await json(sandbox, 'callers', ...names)).symbols.map(rowOf);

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
    assert.match((await sandbox.tackle('callers')).stderr, /Name the symbols or files instead/);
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

  /** Each case: its files, those that then change, and the rows that tell of a break. All are run as one project. */
  const EXPORTS = {
    'a renamed key of module.exports': [
      {
        'a.js': 'function total() {}\nmodule.exports = { total };',
        'b.js': `const { total } = require('./a');\ntotal();`,
      },
      { 'a.js': 'function total() {}\nmodule.exports = { sum: total };' },
      ['total removed b.js:2 b.js:1'],
    ],
    'exports.x, in each spelling': [
      {
        'a.js': `exports.one = 1;\nmodule.exports['two'] = 2;\nObject.assign(exports, { three });
Object.defineProperty(exports, 'four', {});\nif (x) exports.five = 5;\nuse(exports.one);`,
        'b.js': `const a = require('./a');\na.one;\na.two;\na.three;\na.four;\na.five;`,
      },
      { 'a.js': 'use(exports.one);' },
      [
        'one removed b.js:2 a.js:1',
        'two removed b.js:3',
        'three removed b.js:4',
        'four removed b.js:5',
        'five removed b.js:6',
      ],
    ],
    'a member of the variable that is the module': [
      {
        'a.js': 'const api = { load };\napi.save = api.store = keep;\nmodule.exports = api;',
        'b.js': `const x = require('./a');\nx.load();\nx.store();`,
      },
      { 'a.js': 'const api = { read: load };\napi.save = keep;\nmodule.exports = api;' },
      ['load removed b.js:2', 'store removed b.js:3', 'api body a.js:2 a.js:3 b.js:1'],
    ],
    'a module that is no longer the function': [
      { 'a.js': 'function make() {}\nmodule.exports = make;', 'b.js': `const build = require('./a');` },
      { 'a.js': 'function make() {}\nmodule.exports = { make };' },
      ['default removed b.js:1'],
    ],
    'an export list, and a default that was named': [
      {
        'a.ts': 'const open = 1;\nexport { open };\nexport class Door {}',
        'b.ts': `import { open } from './a';\nimport { Door } from './a';`,
      },
      { 'a.ts': 'const open = 1;\nexport { open as opened };\nexport default class Door {}' },
      ['open removed b.ts:1', 'Door removed b.ts:2', 'Door signature b.ts:2'],
    ],
    're-exports, but not who goes to the source': [
      {
        'index.js': `export { left } from './l.js';\nexport * from './r.js';`,
        'l.js': 'export const left = 1;',
        'r.js': 'export const right = 1;',
        'b.js': `import { left } from './index.js';\nimport { right } from './index.js';`,
        'c.js': `import { left } from './l.js';\nimport { right } from './r.js';`,
      },
      { 'index.js': 'export {};' },
      ['left removed b.js:1', '* from ./r.js removed b.js:2'],
    ],
    'a new signature, under the name that it is exported by': [
      {
        'a.js': 'function inner(a) {}\nmodule.exports = { outer: inner };',
        'b.js': `require('./a').outer(1);`,
      },
      { 'a.js': 'function inner(a, b) {}\nmodule.exports = { outer: inner };' },
      ['inner signature a.js:2 b.js:1'],
    ],
    'no namesake of a variable that is not exported': [
      { 'a.js': 'const event = 1;\nsend(event);', 'b.js': 'track(event);' },
      { 'a.js': 'const event = 2;\nsend(event);' },
      ['event body a.js:2'],
    ],
    'a key that stands for another function': [
      {
        'a.js': 'function fast(a) {}\nfunction slow(a, b) {}\nexports.run = fast;',
        'b.js': `require('./a').run(1);`,
      },
      { 'a.js': 'function fast(a) {}\nfunction slow(a, b) {}\nexports.run = slow;' },
      ['run signature b.js:1'],
    ],
    'no break in a rename inside, or in a move that callers follow': [
      {
        'a.js': 'function kept() {}\nmodule.exports = { kept };',
        'm.js': 'export function moved() {}',
        'b.js': `require('./a').kept();`,
        'c.js': `import { moved } from './m.js';`,
      },
      {
        'a.js': 'function inside() {}\nmodule.exports = { kept: inside };',
        'm.js': '',
        'n.js': 'export function moved() {}',
        'c.js': `import { moved } from './n.js';`,
      },
      ['kept removed a.js:2', 'moved removed'],
    ],
    'no break in a function that becomes a value, or a variable that moves under a try': [
      { 'a.js': 'exports.tag = function () {};', 'b.js': `require('./a').tag();`, 'p.py': 'codec = None' },
      {
        'a.js': 'exports.tag = make();',
        'p.py': 'try:\n  import codec\nexcept ImportError:\n  codec = None',
      },
      ['tag body b.js:1'],
    ],
    "Python's __all__, variables, and a package's imports": [
      {
        '__init__.py': `from .core import mint\nfrom .more import *\n__all__ = ['mint']`,
        'core.py': `__all__ = ['mint', 'melt']\nengine = 1\ndef mint(): pass\ndef melt(): pass`,
        'more.py': 'def extra(): pass',
        'b.py': 'from . import mint\nfrom . import extra',
        'c.py': 'from .core import *\nmelt()\nengine',
      },
      {
        '__init__.py': `__all__ = ['mint']`,
        'core.py': `__all__ = ['mint']\nmotor = 1\ndef mint(): pass\ndef melt(): pass`,
      },
      ['* from .more removed b.py:2', 'mint removed b.py:1', 'engine removed c.py:3', 'melt removed c.py:2'],
    ],
    "Rust's pub use, and a Ruby method that turns private": [
      {
        'lib.rs': 'pub use other::Wheel;',
        'b.rs': 'fn f(w: Wheel) {}',
        'a.rb': 'class Safe\n  def crack; end\nend',
        'b.rb': 'Safe.new.crack',
      },
      { 'lib.rs': 'pub use other::Wheel as Tyre;', 'a.rb': 'class Safe\n  private\n  def crack; end\nend' },
      ['Wheel removed b.rs:1?', 'Safe.crack signature b.rb:1?', 'Safe body b.rb:1?'],
    ],
  };

  describe('after a change of exports', () => {
    const cases = Object.entries(EXPORTS);
    const filesOf = (side) =>
      Object.fromEntries(
        cases.flatMap(([, each], number) =>
          Object.entries(each[side]).map(([path, text]) => [`c${number}/${path}`, text]),
        ),
      );
    let symbols, stdout;
    before(async () => {
      const sandbox = committed(filesOf(0));
      sandbox.write(filesOf(1));
      [{ symbols }, { stdout }] = [await json(sandbox, 'callers'), await sandbox.tackle('callers')];
    });

    cases.forEach(([name, [, , expected]], number) =>
      it(`sees ${name}`, () => {
        const rows = symbols.filter(
          ({ file, change }) => file.startsWith(`c${number}/`) && change !== 'added',
        );
        assert.deepEqual(
          rows.map((row) => rowOf(row).replaceAll(`c${number}/`, '')),
          expected,
        );
      }),
    );

    it('says so in words', () => {
      assert.match(stdout, /^total · c0\/a\.js:2 · no longer exported · 2 uses$/m);
      assert.match(stdout, /^sum · c0\/a\.js:2 · newly exported · 0 uses$/m);
    });
  });

  it('works before the first commit', async () => {
    const sandbox = new Sandbox({ 'a.py': 'def f(): pass\nf()\n' });
    sandbox.git('init', '-q');
    assert.deepEqual(await callers(sandbox), ['f added a.py:2']);
  });
});
