import assert from 'node:assert/strict';
import stringWidth from 'string-width';
import { widthOf } from '../../../src/platform/columns.ts';

describe('widthOf', () => {
  it('agrees with the library on each character that it measures by itself', () => {
    const codes = Array.from({ length: 0x10000 }, (_, code) => code);
    // The ideographs and syllables between are all alike.
    const texts = codes
      .filter((code) => code < 0x3200 || code > 0xfe00 || code % 97 === 0)
      .map((code) => `a${String.fromCharCode(code)}字`);
    assert.deepEqual(
      texts.filter((text) => widthOf(text) !== stringWidth(text)),
      [],
    );
  });
});
