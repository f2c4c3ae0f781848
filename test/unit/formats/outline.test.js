import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fullName, outlineOf } from '../../../src/formats/code/outline.ts';

/** In `symbols`, `+` marks what is public and `*` what is documented. */
const SAMPLES = {
  'a.js': {
    text: `const { join } = require('node:path');
      // const old = require('./old');
      const hint = "import x from 'nowhere'";
      /** Adds. */
      function add(a, b) { const inner = () => a; return inner() + b; }
      function Cart() {}
      Cart.prototype.total = function () {};
      exports.extra = async () => import('./late.js');
      module.exports = { add, Basket: Cart };`,
    symbols: 'hint +*add add.inner +Cart +Cart.total +extra',
    exports: 'extra add Basket',
    imports: 'node:path ./late.js',
  },
  'a.ts': {
    text: `import type { A } from './a';
      export * from './b';
      export * as tools from './tools';
      export interface Shape { area(): number }
      export type Id = string;
      // eslint-disable-next-line
      export enum Color { Red }
      /** A cart. */
      @Injectable({
        scope: 'root',
      })
      export default class Cart { private hide() {} add = (n: number) => n; }
      const local = 1, other = 2;
      export const { x, y: z } = point, run = () => {};
      export { local as shared };`,
    symbols: '+Shape +Shape.area +Id +Color +*Cart Cart.hide +Cart.add +local other +run',
    exports: 'tools Shape Id Color Cart x z run shared',
    imports: './a ./b ./tools',
  },
  'assigned.js': {
    text: 'var app = (exports = module.exports = {});\napp.listen = function () {};',
    symbols: '+app +app.listen',
    exports: 'app',
    imports: '',
  },
  'frozen.js': {
    text: `function add() {}\nmodule.exports = Object.freeze({ add, 'to-do': 1 });`,
    symbols: '+add',
    exports: 'add to-do',
    imports: '',
  },
  'wrapped.jsx': {
    text: 'function Card() {}\nexport default memo(Card);',
    symbols: '+Card',
    exports: 'Card',
    imports: '',
  },
  'assigned.ts': {
    text: 'class Store { protected load() {} }\nexport = Store;',
    symbols: '+Store Store.load',
    exports: 'Store',
    imports: '',
  },
  'a.tsx': {
    text: 'export const Page = memo(() => <p>from "here"</p>);',
    symbols: '+Page',
    exports: 'Page',
    imports: '',
  },
  'a.py': {
    text: `import os, json as j\nfrom . import sibling\nfrom ..db.models import (User,\n  Order)\nLIMIT = 3\n
class Cart:\n    """A cart.\n    import nothing\n    """\n    @property\n    def total(self): pass\n    def _hide(self): pass\n
async def größe(): pass\ndef _private(): pass\n`,
    symbols: '+LIMIT +*Cart +Cart.total Cart._hide +größe _private',
    exports: 'LIMIT Cart größe',
    imports: 'os json .sibling ..db.models.User ..db.models.Order',
  },
  'all.py': {
    text: `from x import y, \\\n  z\nfrom u import (v,  # (old)\n  w)\n__all__ = ['a']\n__all__ += ['c']
def a(): pass\ndef b(): pass\ndef c(): pass\n`,
    symbols: '+a b +c',
    exports: 'a c',
    imports: 'x.y x.z u.v u.w',
  },
  'shop/__init__.py': {
    text: 'from typing import Any\nfrom .cart import Cart as Basket, _hide\nfrom app.shop.tax import rate',
    symbols: '',
    exports: 'Basket rate',
    imports: 'typing.Any .cart.Cart .cart._hide app.shop.tax.rate',
  },
  'a.go': {
    text: `package cart\nimport (\n\t"fmt" // (for now)\n\tdb "example.com/shop/db"\n)\n// Cart holds items.\ntype Cart struct{}
const Limit = 3\nfunc (c *Cart) Total() int { var n int; return n }\nfunc helper() {}\nvar Min, Max int\n`,
    symbols: '+*Cart +Limit +Cart.Total helper +Min',
    exports: 'Cart Limit Min Max',
    imports: 'fmt example.com/shop/db',
  },
  'a.rs': {
    text: `pub use crate::{db::{self, User}, util as u};\n#[path = "vat.rs"]\nmod tax;\n/// A cart.\n#[derive(Debug)]\npub struct Cart;
impl<T> Cart<T> { pub fn total(&self) {} fn hide() {} }\npub trait Priced { fn price(&self); }\npub(crate) fn helper() {}
mod tests { pub fn check() {} }\nimpl Priced for Cart { fn price(&self) {} }
#[macro_export]\nmacro_rules! cart { () => {} }\nmacro_rules! inner { () => {} }`,
    symbols: '+*Cart +Cart.total Cart.hide +Priced +Priced.price helper tests check +Cart.price +cart inner',
    exports: 'Cart Priced cart User u',
    imports: 'crate::db crate::db::User crate::util self::tax vat.rs',
  },
  'a.sh': {
    text: `source "$(dirname "\${BASH_SOURCE[0]}")/lib/log.sh"
      . ../env.bash
      # source old.sh
      # Builds it.
      build() { case "$1" in a) make ;; esac; }
      function _clean { rm -f out; }`,
    symbols: '+*build _clean',
    exports: 'build',
    imports: 'lib/log.sh ../env.bash',
  },
  'A.java': {
    text: `package shop;\nimport java.util.*;\nimport static shop.Tax.rate;\n/** A cart. */\n@Entity
public class Cart { public Cart() {} public int total() { return 0; } @Get("/public") private void hide() {} }\ninterface Priced {}`,
    symbols: '+*Cart +Cart.Cart +Cart.total Cart.hide Priced',
    exports: 'Cart',
    imports: 'java.util shop.Tax.rate',
  },
  'A.cs': {
    text: `using System;\nusing Db = Shop.Data;\nnamespace Shop {\n/// <summary>A cart.</summary>\n[Serializable]
public class Cart {\npublic int Count { get; }\npublic int Total() => 0; void Hide() {} }\ninternal record Line(int N); }`,
    symbols: '+*Cart +Cart.Count +Cart.Total Cart.Hide Line',
    exports: 'Cart',
    imports: 'System Shop.Data',
  },
  'a.cpp': {
    text: `#include <vector>\n#include "shop/cart.h"\nnamespace shop {\n// A cart.\nclass Cart {\npublic: int total() const; };
int Cart::total() const { return 0; }\nconst char *name(struct point p) { return ""; }\nstatic void hide() {}
namespace { void local() {} }\n}`,
    symbols: '+*Cart +Cart.total +Cart.total +name hide local',
    exports: 'Cart name',
    imports: 'vector shop/cart.h',
  },
  'a.hpp': {
    text: `class SHOP_API Cart : public Base {\n  void hide();\npublic:\n  void show();\nprivate:\n  void keep();\n};
struct Point { int size(); };\ninline static void local() {}\ntypedef void (*callback)(int);`,
    symbols: '+Cart Cart.hide +Cart.show Cart.keep +Point +Point.size local +callback',
    exports: 'Cart Point callback',
    imports: '',
  },
  'private.rb': {
    text: 'class Shop::Order\n  private def a; end\n  def b; end\n  private\n  def c; end\n  def self.d; end\nend',
    symbols: '+Order Order.a +Order.b Order.c +Order.d',
    exports: 'Order',
    imports: '',
  },
  'a.rb': {
    text: `require 'json'\nrequire_relative 'tax'\nmodule Shop\n  # A cart.\n  class Cart\n    def empty?; end
    def self.build; end\n  end\n  def self.open; end\nend`,
    symbols: '+Shop +*Cart +Cart.empty? +Cart.build +open',
    exports: 'Shop Cart open',
    imports: 'json ./tax',
  },
  'a.php': {
    text: `<?php\nnamespace Shop;\nuse Shop\\Db\\{User, Order};\nuse A\\B as C, D;\nrequire_once __DIR__ . '/tax.php';\n/** A cart. */
class Cart {\npublic function total() {} private function hide() {} }\nfunction helper() {}`,
    symbols: '+*Cart +Cart.total Cart.hide +helper',
    exports: 'Cart helper',
    imports: 'Shop\\Db\\User Shop\\Db\\Order A\\B D ./tax.php',
  },
};

const marked = (symbol) =>
  `${symbol.isPublic ? '+' : ''}${symbol.isDocumented ? '*' : ''}${fullName(symbol)}`;

describe('outlines', () => {
  for (const [path, { text, ...expected }] of Object.entries(SAMPLES)) {
    it(`finds the symbols, exports and imports of ${path}`, () => {
      const { symbols, exports, imports } = outlineOf(path, text);
      const actual = {
        symbols: symbols.map(marked).join(' '),
        exports: exports.join(' '),
        imports: imports.join(' '),
      };
      assert.deepEqual(actual, expected);
    });
  }

  it('gives a signature on one line, without body, value or comments', () => {
    const text = `export async function pay(\n  user: User, // who\n  cents = 0,\n): Promise<void> {\n  body();\n}\nexport const KEY = 'value';`;
    const { symbols } = outlineOf('a.ts', text);
    assert.deepEqual(
      symbols.map(({ line, signature }) => [line, signature]),
      [
        [1, 'export async function pay(user: User, cents = 0): Promise<void>'],
        [7, 'export const KEY'],
      ],
    );
  });

  for (const [path, start, branch, end] of [
    ['a.js', 'function f(a) {', 'if (a && b) g(() => a || b);', '}'],
    ['a.py', 'def f(a):', '    if a and b: g(lambda: a or b)', ''],
    ['a.go', 'package p; func f() {', 'if a && b { g() }', '}'],
    ['a.rs', 'fn f() {', 'if a && b { g(|| 1); let c: &&str = d; }', '}'],
    ['a.sh', 'f() {', 'if a && b; then g; fi', '}'],
    ['A.java', 'class A { void f() {', 'if (a && b) g();', '} }'],
    ['A.cs', 'class A { void f() {', 'if (a && b) g();', '} }'],
    ['a.cpp', 'void f() {', 'if (a && b) { auto&& c = g(); }', '}'],
    ['a.rb', 'def f', 'if a && b then g end', 'end'],
    ['a.php', '<?php function f() {', 'if ($a && $b) g();', '}'],
  ]) {
    it(`counts a function's own branches in ${path}`, () => {
      const tanglesWith = (count) =>
        outlineOf(path, [start, ...Array(count).fill(branch), end].join('\n')).complexFunctions;
      assert.deepEqual(tanglesWith(7), []);
      assert.deepEqual(tanglesWith(8), [{ line: 1, complexity: 17, symbol: 'f' }]);
    });
  }

  it('keeps what it can read around a syntax error, and at any depth', () => {
    const deep = `export const a = ${'[\n'.repeat(50_000)}${']\n'.repeat(50_000)};\nexport function after() {}`;
    assert.deepEqual(outlineOf('a.js', deep).exports, ['a', 'after']);
    const broken = 'def good(): pass\ndef bad(:\n';
    assert.ok(outlineOf('a.py', broken).exports.includes('good'));
  });

  it('gives up on a text that would take minutes or gigabytes, and reads the next', () => {
    for (const [path, line] of [
      ['a.js', '/* a\n'],
      ['A.java', 'a<\n'],
    ]) {
      assert.deepEqual(outlineOf(path, line.repeat(20_000)).symbols, []);
      assert.equal(outlineOf(path, 'class A {}').symbols[0].name, 'A');
    }
  });

  it('gives lines inside the file for any cut of a sample', () => {
    const cuts = fc.tuple(fc.constantFrom(...Object.keys(SAMPLES)), fc.nat(300), fc.nat(60));
    for (const [path, start, length] of fc.sample(cuts, { seed: 1, numRuns: 300 })) {
      const text = SAMPLES[path].text.slice(0, start) + SAMPLES[path].text.slice(start + length);
      for (const { firstLine, line, lastLine } of outlineOf(path, text).symbols)
        assert.ok(
          1 <= firstLine && firstLine <= line && line <= lastLine && lastLine <= text.split('\n').length,
          text,
        );
    }
  });
});
