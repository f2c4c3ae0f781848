import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isReplayed } from '../../../../src/packs/tasks/files/replay.ts';

const textOf = (lines) => lines.map((line) => `${line}\n`).join('');

describe("an agent's calls, made again", () => {
  it('give the text that it left, and no text that a person has touched at any point', () => {
    const edit = fc.record({ at: fc.nat(5), isPartial: fc.boolean() });
    const touch = fc.constantFrom(
      (lines) => lines.toReversed(),
      (lines) => [...lines, ''],
      (lines) => lines.with(6, `${lines[6]} `),
      (lines) => lines.with(6, `${lines[6]};`),
    );
    const property = fc.property(fc.array(edit, { maxLength: 6 }), fc.nat(), touch, (edits, when, change) => {
      const committed = Array.from({ length: 7 }, (_, index) => `line(${index})`);
      for (const touchedAt of [-1, when % (edits.length + 1)]) {
        let lines = committed;
        const steps = edits.map(({ at, isPartial }, index) => {
          const was = index === touchedAt ? change(lines) : lines;
          lines = was.with(at, `edit(${index})`);
          return isPartial
            ? { before: was[at], after: lines[at], isPartial }
            : { before: textOf(was), after: textOf(lines), isPartial };
        });
        const now = textOf(touchedAt === edits.length ? change(lines) : lines);
        assert.equal(isReplayed(textOf(committed), now, steps), touchedAt === -1);
      }
    });
    fc.assert(property, { seed: 20270102, numRuns: 300 });
  });

  it('take a text that stands whole in a command, whatever its line ends', () => {
    const steps = [{ command: "cat > a <<'END'\nb\nc\nEND\nprintf 'd\\ne\\n' > f; sed -i '' s/g/h/ a" }];
    const texts = ['b\nc\n', '\ufeffb\r\nc\r\n', 'd\ne\n', 'c\nb\n', 'b\n\nc\n', 'h h\n', ''];
    assert.deepEqual(
      texts.filter((text) => isReplayed('g g\n', text, steps)),
      texts.slice(0, 3),
    );
  });
});
