import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { stringify } from 'yaml';
import { itemsOf, membersOf, plainValue, treeAt } from '../../../src/formats/tree.ts';
import { parseFrontmatter } from '../../../src/formats/frontmatter.ts';
import { markdown } from '../analysis/rules/definitions/fixtures.js';
import { SAMPLES } from '../analysis/rules/definitions/frontmatter-samples.js';

const SEEDED = { seed: 2358, numRuns: 300 };

function spansIn(tree) {
  const children = [...itemsOf(tree), ...membersOf(tree).flatMap(({ keySpan, value }) => [keySpan, value])];
  return tree ? [tree, ...children.flatMap(spansIn)] : [];
}

describe('parseFrontmatter', () => {
  for (const { title, text, description } of SAMPLES) {
    it(`${description ? 'reads' : 'loses'} ${title}`, () => {
      const { root, problem } = parseFrontmatter(text);
      assert.equal(problem ? null : plainValue(root).description, description);
    });
  }

  it('keeps exact ranges after a repair', () => {
    const text = markdown('description: Say: "hi"\nmetadata:\n\t\tby: me\nmodel: opus');
    const { root, block } = parseFrontmatter(text);
    const written = ({ start, end }) => text.slice(start, end);
    assert.deepEqual(
      [['description'], ['metadata', 'by'], ['model']].map((path) => written(treeAt(root, ...path))),
      ['Say: "hi"', 'me', 'opus'],
    );
    assert.equal(text.slice(block.end), '\nBody.\n');
  });

  it('returns what it could read together with the problem', () => {
    const { root, problem } = parseFrontmatter(markdown('name: critic\ncolor: "red'));
    assert.equal(plainValue(root).name, 'critic');
    assert.equal(problem.cause, 'yaml');
  });

  it('finds neither frontmatter nor fault in plain Markdown', () => {
    assert.deepEqual(parseFrontmatter('# Title\n\n---\n\nText.\n'), { root: undefined });
  });

  it('survives nesting that exhausts the stack', () => {
    for (const deep of ['['.repeat(30_000) + ']'.repeat(30_000), `\n${'- '.repeat(30_000)}x`]) {
      const { problem, tooDeep } = parseFrontmatter(markdown(`deep: ${deep}`));
      assert.ok(problem ?? tooDeep);
    }
  });

  it('leaves out a value that nests without end, and reads the keys around it', () => {
    for (const deep of ['"x": '.repeat(5000), `*\n${'"x": '.repeat(5000)}`, `\n  ${'- '.repeat(5000)}x`]) {
      const { root, tooDeep } = parseFrontmatter(markdown(`a: 1\nb: ${deep}\nc: 2\nd: ${deep}`));
      assert.deepEqual([plainValue(root), tooDeep.start], [{ a: 1, b: null, c: 2, d: null }, 11]);
    }
  });

  it('reads back whatever table a YAML library writes', () => {
    const value = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.array(fc.string()));
    const tables = fc.dictionary(fc.stringMatching(/^[a-z][a-z_]*$/), value, {
      minKeys: 1,
      noNullPrototype: true,
    });
    const readsBack = (table, lineEnd) => {
      fc.pre(!stringify(table).includes('---'));
      const { root, problem } = parseFrontmatter(markdown(stringify(table)).replaceAll('\n', lineEnd));
      assert.equal(problem, undefined);
      assert.deepEqual(plainValue(root), table);
    };
    fc.assert(fc.property(tables, fc.constantFrom('\n', '\r\n'), readsBack), SEEDED);
  });

  it('keeps every range within the frontmatter, whatever it holds', () => {
    const piece = fc.constantFrom(
      '\nkey: ',
      '\n',
      '\r\n',
      '\t',
      '  ',
      ': ',
      '- ',
      '&a ',
      '*a',
      '<<',
      '--',
      'é😀',
      ...'"\'[]{}#|>?!,\\',
    );
    const staysWithin = (yaml) => {
      const { root, problem, block } = parseFrontmatter(markdown(yaml));
      for (const { start, end } of [...spansIn(root), problem ?? block])
        assert.ok(0 <= start && start <= end && end <= block.end);
    };
    fc.assert(fc.property(fc.string({ unit: piece, maxLength: 20 }), staysWithin), SEEDED);
  });
});
