import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseToml } from '../../../src/formats/toml.ts';
import { TomlEditor } from '../../../src/formats/toml-editor.ts';
import { plainValue, treeAt } from '../../../src/formats/tree.ts';
import { holds } from '../../support/properties.js';

const editorOf = (text) => new TomlEditor(text, (_, fault) => new Error(fault));
const valueAt = (editor, path) => plainValue(treeAt(parseToml(editor.text).root, ...path));

const PARTS = [
  '# A comment',
  '',
  '[features]\nhooks = true # why',
  '[hooks.state."a:stop:0:0"]\ntrusted_hash = "sha256:1" # approved',
  '[[skills.config]]\nname = "mine"\nenabled = false',
  '[notes]\ntext = """\n[hooks.state]\n"""',
];
const files = fc
  .tuple(fc.shuffledSubarray(PARTS), fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\n', '  \n\n'))
  .map(([parts, lineEnd, ending]) =>
    ['model = "m"', ...parts].join('\n').concat(ending).replaceAll('\n', lineEnd),
  );
const names = fc.oneof(fc.constantFrom('a:stop:0:0', 'C:\\my "app"\\é'), fc.string({ unit: 'grapheme' }));

describe('the TOML editor', () => {
  it('gives the same bytes back after appending a table and removing it', () =>
    holds(files, names, (text, name) => {
      const [editor, path] = [editorOf(text), ['skills', 'config']];
      editor.append(path, { path: name, enabled: false });
      assert.deepEqual(valueAt(editor, path).at(-1), { path: name, enabled: false });
      editor.remove([...path, valueAt(editor, path).length - 1]);
      assert.equal(editor.text, text);
    }));

  it('removes a key with the header of its emptied table, and keeps the comments of a table', () => {
    const editor = editorOf('x = 1\n\n[a]\non = false\n\n[[list]]\n# Too noisy.\nname = "x"\n');
    editor.remove(['a', 'on']);
    editor.remove(['list', 0]);
    assert.equal(editor.text, 'x = 1\n# Too noisy.\n');
  });

  it('refuses what is written inline, and changes nothing', () => {
    const text = 'list = [{ name = "x" }, { name = "y" }]\na = { b = 1, on = false }\n';
    const editor = editorOf(text);
    const edits = [
      () => editor.append(['list'], { name: 'z' }),
      () => editor.remove(['list', 0]),
      () => editor.remove(['a', 'on']),
    ];
    for (const edit of edits) assert.throws(edit, /a \[header\] of its own/);
    assert.equal(editor.text, text);
  });
});
