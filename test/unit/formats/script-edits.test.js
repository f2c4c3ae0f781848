import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { withoutTypes } from '../../../src/formats/script/javascript/typescript.ts';
import { lowerPython } from '../../../src/formats/script/python/lower.ts';
import { holds } from '../../support/properties.js';

const PYTHON =
  'import sys\nx = "é😀"\n\n@wrap\ndef f(a):\n    if a:\n        return 1\n    # why\n    print(a)\nf(x); f(2)\nif x:\n    pass\nelse:\n    f(x)\nf(x)\n';
const TYPESCRIPT =
  'type A = { a: "é😀" };\nfunction f<T>(a?: T): A {\n  return a as A;\n}\nlet x: number = 1\nf(x!)\n';
const LONG_PYTHON = `def g():\n    pass\n${`# ${'A comment. '.repeat(40)}\n`.repeat(20)}`;
const KEYS = ['', 'x', '\n', '    ', '"', '(', ')', ':', '#', '\\', '<', 'else:\n', 'f(1)\n'];

describe('a script that is being edited', () => {
  for (const [language, read, start] of [
    ['Python', lowerPython, PYTHON],
    ['long Python', (text) => lowerPython(`${text}\n${LONG_PYTHON}`), PYTHON],
    ['TypeScript', withoutTypes, TYPESCRIPT],
  ])
    it(`reads as ${language} that is new does`, () =>
      holds(fc.nat(start.length), fc.nat(6), fc.constantFrom(...KEYS), (at, removed, typed) => {
        const text = start.slice(0, at) + typed + start.slice(at + removed);
        read(start);
        const edited = read(text);
        read('');
        assert.deepEqual(edited, read(text));
      }));
});
