import fc from 'fast-check';
import assert from 'node:assert/strict';
import { parseJson } from '../../../../src/formats/json.ts';
import { plainValue } from '../../../../src/formats/tree.ts';
import { SettingsEditor } from '../../../../src/setup/components/settings-editor.ts';
import { holds } from '../../../support/properties.js';

const OURS = { hooks: [{ command: 'ours' }] };
const EVENTS = ['Stop', 'PreToolUse', 'SessionEnd'];

const editorOf = (text, found = { containers: {} }) =>
  new SettingsEditor(text, found, (_, fault) => new Error(fault));
const valueOf = (text) => (text?.trim() ? JSON.parse(text) : {});

const space = fc.constantFrom('', ' ', '\n', '\r\n  ', '\n\t', '\n\n    ');
const settings = fc.record(
  {
    model: fc.string({ unit: 'grapheme' }),
    hooks: fc.dictionary(
      fc.constantFrom(...EVENTS, 'Other'),
      fc.array(fc.constant({ matcher: 'Bash', hooks: [] }), { maxLength: 2 }),
    ),
    env: fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 1 }), { maxKeys: 2 }),
  },
  { requiredKeys: [] },
);

/** The JSON of `value` with arbitrary blank space wherever it may stand. */
function scatter(value, spaces) {
  const gap = () => spaces.next().value;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const isList = Array.isArray(value);
  const children = Object.entries(value).map(
    ([key, child]) => `${gap()}${isList ? '' : `${JSON.stringify(key)}:${gap()}`}${scatter(child, spaces)}`,
  );
  return `${isList ? '[' : '{'}${children.join(`${gap()},`)}${gap()}${isList ? ']' : '}'}`;
}

const texts = fc.oneof(
  fc.constantFrom(undefined, '', '\n', '{}', '{ }\r\n'),
  fc
    .tuple(settings, fc.constantFrom(0, 2, 4, '\t'), fc.constantFrom('\n', '\r\n'))
    .map(([value, indent, lineEnd]) => JSON.stringify(value, null, indent).replaceAll('\n', lineEnd)),
  fc.tuple(settings, fc.infiniteStream(space)).map(([value, spaces]) => scatter(value, spaces)),
);

describe('SettingsEditor', () => {
  it('adds only what it is asked to, and gives back the same bytes in whatever order it takes that out', () => {
    const order = fc.shuffledSubarray(EVENTS, { minLength: EVENTS.length });
    holds(texts, order, order, (original, adding, removing) => {
      const found = { containers: {} };
      const installer = editorOf(original, found);
      const expected = valueOf(original);
      for (const event of adding) {
        installer.append(['hooks', event], OURS);
        ((expected.hooks ??= {})[event] ??= []).push(OURS);
      }
      assert.equal(JSON.stringify(valueOf(installer.text)), JSON.stringify(expected));

      const uninstaller = editorOf(installer.text, JSON.parse(JSON.stringify(found)));
      for (const event of removing) uninstaller.remove(['hooks', event, expected.hooks[event].length - 1]);
      assert.equal(uninstaller.text, original);
    });
  });

  it('gives back the same bytes around comments, and keeps those that were written meanwhile', () => {
    const gaps = fc.constantFrom('', ' ', ' /* a, b */ ', ' // c,\n', '\n  // "d": 1\r\n  ');
    const valid = (text) => {
      const { root, problem } = parseJson(text, { allowsComments: true });
      assert.equal(problem, undefined, text);
      return plainValue(root);
    };
    holds(settings, fc.infiniteStream(gaps), (value, spaces) => {
      const [original, found] = [scatter(value, spaces), { containers: {} }];
      const installer = editorOf(original, found);
      installer.append(['hooks', 'Stop'], 'ours');
      const path = ['hooks', 'Stop', valid(installer.text).hooks.Stop.indexOf('ours')];
      const without = (text) => {
        const editor = editorOf(text, structuredClone(found));
        editor.remove(path);
        return editor.text;
      };
      assert.equal(without(installer.text), original);
      const commented = without(installer.text.replace('"ours"', '// Mine.\n"ours"'));
      assert.ok(valid(commented) && commented.includes('// Mine.'));
    });
  });

  it("writes in the file's own indentation and line ends", () => {
    const editor = editorOf('{\r\n\t"model": "x"\r\n}');
    editor.append(['hooks', 'Stop'], { a: 1 });
    const expected = JSON.stringify({ model: 'x', hooks: { Stop: [{ a: 1 }] } }, null, '\t').replaceAll(
      '\n',
      '\r\n',
    );
    assert.equal(editor.text, expected);
  });

  it('keeps what the user added after it', () => {
    const found = { containers: {} };
    const installer = editorOf(undefined, found);
    installer.append(['hooks', 'Stop'], OURS);
    const edited = JSON.parse(installer.text);
    edited.hooks.Stop.push({ mine: true });
    const uninstaller = editorOf(JSON.stringify(edited, null, 2), found);
    uninstaller.remove(['hooks', 'Stop', 0]);
    assert.equal(uninstaller.text, JSON.stringify({ hooks: { Stop: [{ mine: true }] } }, null, 2));
  });

  it('edits the last of two members with one key, which is the one that the host reads', () => {
    const editor = editorOf('{"hooks": {"Stop": [1]}, "hooks": {"Stop": [2]}}');
    editor.append(['hooks', 'Stop'], 3);
    assert.equal(editor.text, '{"hooks": {"Stop": [1]}, "hooks": {"Stop": [2,3]}}');
  });

  for (const [text, fault] of [
    ['[]', /the file must be an object/],
    ['{"hooks": null}', /"hooks" must be an object/],
    ['{"hooks": {"Stop": {}}}', /"hooks.Stop" must be an array/],
  ]) {
    it(`refuses to replace what stands in its way in ${text}`, () => {
      assert.throws(() => editorOf(text).append(['hooks', 'Stop'], OURS), fault);
    });
  }
});
