import fc from 'fast-check';
import assert from 'node:assert/strict';
import { parse, stringify } from 'yaml';
import { removeYamlKey, setYamlKey } from '../../../src/formats/yaml-edit.ts';
import { parseYaml } from '../../../src/formats/yaml-tree.ts';
import { applyEdits } from '../../../src/platform/text.ts';
import { holds } from '../../support/properties.js';

const documentOf = (text) => ({ text, root: parseYaml({ text, origin: (offset) => offset }).root });
const set = (text, ...args) => {
  const edit = setYamlKey(documentOf(text), ...args);
  return edit && applyEdits(text, [edit]);
};

const key = fc.constantFrom('a', 'b', 'c');
const words = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom('---', 'a: b', 'a #b', 'null', '1e3', '[x]', 'a, b', '- a', 'a\nb', '*a', '}'),
);
const value = fc.oneof(words, fc.boolean(), fc.array(words, { maxLength: 2 }));
const leaf = fc.constantFrom(null, null, true, 'one', 'two\nlines\n', ['one', 'true']);
const tableOf = (values) => fc.dictionary(key, values, { noNullPrototype: true });
const table = tableOf(fc.oneof(leaf, tableOf(fc.oneof(leaf, tableOf(leaf)))));

/** The same data in the layouts that people write, with a comment wherever a block has room for one. */
const yaml = fc
  .record({
    data: table,
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('block', 'block', 'flow'),
    nullStr: fc.constantFrom('', '~'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    isCut: fc.boolean(),
  })
  .map(({ data, lineEnd, isCut, ...options }) => {
    const lines = stringify(data, { ...options, aliasDuplicateObjects: false })
      .split('\n')
      .map((line, index) =>
        options.collectionStyle === 'block' && /(:|true|one|\|)$/.test(line)
          ? `${line}  # note${index}.`
          : line,
      );
    const text = ['# Ours', ...lines].join(lineEnd);
    return { text: isCut ? text.trimEnd() : text, lineEnd };
  });

const isTable = (each) => each === undefined || (typeof each === 'object' && !Array.isArray(each));
const fits = (data, [first, ...rest]) => isTable(data) && (rest.length === 0 || fits(data?.[first], rest));
const withValue = (data, [first, ...rest], last) => ({
  ...data,
  [first]: rest.length > 0 ? withValue(data?.[first], rest, last) : last,
});
const notesIn = (text) => (text.match(/# note\d+\./g) ?? []).sort();

describe('editing YAML', () => {
  it('sets any value at any depth, and touches only that key', () => {
    const keys = fc.array(key, { minLength: 1, maxLength: 4 });
    holds(yaml, keys, value, fc.boolean(), ({ text, lineEnd }, keys, value, isBlockList) => {
      const document = documentOf(text);
      const edit = setYamlKey(document, keys, value, { isBlockList });
      assert.equal(edit !== undefined, fits(parse(text), keys));
      if (!edit) return;
      const edited = applyEdits(text, [edit]);
      assert.deepEqual(parse(edited), withValue(parse(text), keys, value));
      assert.deepEqual(notesIn(edited), notesIn(text));
      assert.doesNotMatch(edited.replaceAll(lineEnd, ''), /[\r\n]/);
      const { keySpan, value: old } = keys.reduce(
        (parent, name) =>
          parent.value.members?.find((member) => member.key === name) ?? {
            ...parent,
            value: { end: parent.value.end },
          },
        { value: document.root },
      );
      assert.ok(edit.start === edit.end || (edit.start >= keySpan.start && edit.end <= old.end));
    });
  });

  it('removes a key, and keeps every comment and other value', () => {
    holds(yaml, key, ({ text }, key) => {
      const edited = applyEdits(text, [removeYamlKey(documentOf(text), key)]);
      const others = Object.entries(parse(text)).filter(([name]) => name !== key);
      assert.deepEqual(parse(edited) ?? {}, Object.fromEntries(others));
      assert.deepEqual(notesIn(edited), notesIn(text));
    });
  });

  for (const [name, [text, keys, expected]] of Object.entries({
    'keeps the spaces around a value': ['a  :   old   # c\n', ['a'], 'a  :   new   # c\n'],
    'copies the indent': ['a:\n    b: 1\n', ['a', 'c', 'd'], 'a:\n    b: 1\n    c:\n        d: new\n'],
    'adds no last line end': ['a: 1', ['b'], 'a: 1\nb: new'],
    'starts an empty file': ['', ['a', 'b'], 'a:\n  b: new\n'],
    'writes below a lone comment': ['# c', ['a'], '# c\na: new'],
    'replaces an alias': ['a: &x 1\nb: *x\n', ['b'], 'a: &x 1\nb: new\n'],
    'overrides a merged key': ['a: &x {b: 1}\n<<: *x\n', ['b'], 'a: &x {b: 1}\n<<: *x\nb: new\n'],
    'leaves a shared value alone': ['a: &x 1\nb: *x\n', ['a'], undefined],
    'leaves a shared table alone': ['a: &x\n  c: 1\nb: *x\n', ['a', 'c'], undefined],
    'does not write through an alias': ['a: &x\n  c: 1\nb: *x\n', ['b', 'c'], undefined],
    'leaves a list at the top alone': ['- a\n', ['a'], undefined],
  }))
    it(name, () => assert.equal(set(text, keys, 'new'), expected));
});
