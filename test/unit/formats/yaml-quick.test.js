import fc from 'fast-check';
import assert from 'node:assert/strict';
import { parsePlainYaml } from '../../../src/formats/yaml-quick.ts';
import { parseAnyYaml, parseYaml } from '../../../src/formats/yaml-tree.ts';
import { holds } from '../../support/properties.js';

const PLAIN = [
  'name: a\ndescription: Does a thing, in two\n  lines.\n',
  'a: "b\\n"\nc: [d, \'e\']\nf: true\n',
  'a: >\n  b\n  c\nd: |-\n  e\n\n   f\n',
  'a:\r\n  - b\r\n  - c: 1\r\n    d: { e: [0.5] }\r\n',
];
const PIECES = [
  ...['\n', '\n  ', '\n- ', '\r', ': ', ' #', ' k: v', '"a"', '>-', '|+', '|2', '---', '<<'],
  ...['0x1', '0o7', '007', '1e3', '1e999', '1_0', '.inf', 'null', 'True', 'no'],
  ...' \t:-#"\'[]{},|>\\~*&!?%@`é😀\0',
];

function agrees(text) {
  const excerpt = { text, origin: (offset) => offset + 4 };
  assert.deepEqual(parseYaml(excerpt), parseAnyYaml(excerpt));
}

describe('the quick way to read YAML', () => {
  it('takes ordinary frontmatter', () => {
    for (const text of PLAIN) {
      assert.equal(parsePlainYaml(text, (start, end) => ({ start, end }))?.type, 'object', text);
      agrees(text);
    }
  });

  it('declines what js-yaml reads otherwise', () => {
    for (const text of ['a: b\n #', 'a: 1e999', 'a:\n- "b"k: v\n', "a:\n- - 'b'k: v\n", 'a: "b\nc"'])
      agrees(text);
  });

  it('gives the values, ranges and faults of the slower way, whatever is typed in', () => {
    const edit = fc.tuple(fc.nat(), fc.constantFrom(...PIECES));
    holds(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      for (let text of PLAIN) {
        for (const [at, piece] of edits)
          text = text.slice(0, at % text.length) + piece + text.slice(at % text.length);
        agrees(text);
      }
    });
  });
});
