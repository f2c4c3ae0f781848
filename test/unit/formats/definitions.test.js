import assert from 'node:assert/strict';
import { likelySymbols } from '../../../src/formats/code/definitions.ts';
import { fullName } from '../../../src/formats/code/outline.ts';

const SAMPLES = {
  Kotlin: ['data class Cart(val id: Int) {\n  fun <T> List<T>.total() = sum()\n}', 'Cart Cart.total'],
  Scala: ['sealed trait Cart extends Any {\n  def total: Int\n}\nobject Till {', 'Cart Cart.total Till'],
  Elixir: ['defmodule Shop.Cart do\n  defp total(cart) do\n    sum(cart)\n  end\nend', 'Cart Cart.total'],
  Lua: ['local util = require("util")\nfunction M.total(cart)\nend\nM.add = function()\nend', 'total add'],
  Haskell: ['data Cart = Cart [Item]\ntotal :: Cart -> Int\ntotal = sum', 'Cart total'],
  Dart: [
    'class Cart {\n  int total(int tax) {\n    if (tax > 0) {\n    return add(tax);\n}',
    'Cart Cart.total',
  ],
  Zig: ['const std = @import("std");\npub const Cart = struct {\n    pub fn total() u8 {', 'Cart Cart.total'],
};

describe('definitions by the look of their lines', () => {
  for (const [language, [text, expected]] of Object.entries(SAMPLES))
    it(`are found in ${language}, and no calls or imports`, () =>
      assert.equal(likelySymbols(text).map(fullName).join(' '), expected));
});
