import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseToml } from '../../../src/formats/toml.ts';
import { plainValue, treeAt } from '../../../src/formats/tree.ts';
import { porting } from '../../../src/hosts/codex/porting.ts';
import '../../support/properties.js';

describe('parseToml', () => {
  it('gives one tree for headers, dotted keys and inline tables', () => {
    const hooks = { Stop: [{ matcher: 'a', hooks: [{ command: 'x' }, { command: 'y' }] }, { hooks: [] }] };
    const texts = [
      '[[hooks.Stop]]\nmatcher = "a"\n[[hooks.Stop.hooks]]\ncommand = "x"\n[[hooks.Stop.hooks]]\n"command" = \'y\'\n[[hooks.Stop]]\nhooks = []\n',
      'hooks.Stop = [{ matcher = "a", hooks = [{ command = "x" }, { command = """\r\ny""" }] }, { hooks = [] }]\r\n',
    ];
    for (const text of texts) {
      const { root } = parseToml(text);
      assert.deepEqual(plainValue(root), { hooks });
      const { start, end } = treeAt(root, 'hooks', 'Stop', 0, 'hooks', 0, 'command');
      assert.equal(text.slice(start, end), '"x"');
    }
  });

  it('names the place of a fault, and its limit on nesting', () => {
    assert.equal(parseToml('a = 1\na = 2\n').problem.start, 6);
    for (const text of [`a = ${'['.repeat(50_000)}${']'.repeat(50_000)}`, `${'a.'.repeat(500)}a = 1`])
      assert.match(parseToml(text).problem.message, /limit of 100 levels/);
  });

  it('reads back any agent that Tackle writes', () => {
    const text = fc.string({ unit: fc.constantFrom(...'a"\'\\\n\t\x00\x7f#=é😀 ') });
    fc.assert(
      fc.property(text, text, (description, instructions) => {
        const { root } = parseToml(porting.agentText({ name: 'a', description, instructions }));
        assert.deepEqual(plainValue(root), {
          name: 'a',
          description,
          developer_instructions: `${instructions}\n`,
        });
      }),
    );
  });
});
