import fc from 'fast-check';
import assert from 'node:assert/strict';
import { digestOf, mergeFields, mergeText } from '../../../../src/setup/components/merge.ts';
import { holds } from '../../../support/properties.js';

const LINES = Array.from({ length: 20 }, (_, index) => `line ${index}`);
const file = (version, lines, lineEnd = '\n') =>
  [`// @tackle-version ${version}`, ...lines, ''].join(lineEnd);
const change = (author) =>
  fc.record({
    at: fc.nat(LINES.length - 1),
    lines: fc.array(
      fc.nat().map((n) => `${author} ${n}`),
      { maxLength: 3 },
    ),
  });
const changed = (...changes) =>
  LINES.flatMap((line, index) => changes.find(({ at }) => at === index)?.lines ?? line);

describe('mergeText', () => {
  it("takes both sides' changes, in the user's line ends, or reports a conflict where they meet", () => {
    holds(change('mine'), change('theirs'), fc.constantFrom('\n', '\r\n'), (mine, theirs, lineEnd) => {
      const merged = mergeText({
        base: file('1.0.0', LINES),
        live: file('1.0.0', changed(mine), lineEnd),
        shipped: file('2.0.0', changed(theirs)),
      });
      if (Math.abs(mine.at - theirs.at) > 1)
        assert.equal(merged, file('2.0.0', changed(mine, theirs), lineEnd));
      else if (merged !== undefined)
        assert.ok([...mine.lines, ...theirs.lines].every((line) => merged.includes(line)));
    });
  });

  it('reports a conflict when both sides change one line', () => {
    assert.equal(
      mergeText({ base: file('1.0.0', ['a']), live: file('1.0.0', ['b']), shipped: file('2.0.0', ['c']) }),
      undefined,
    );
  });

  it('merges an edit on the line next to the stamp', () => {
    const merged = mergeText({
      base: file('1.0.0', ['a']),
      live: file('1.0.0', ['mine', 'a']),
      shipped: file('2.0.0', ['a']),
    });
    assert.equal(merged, file('2.0.0', ['mine', 'a']));
  });
});

describe('mergeFields', () => {
  it('takes the shipped fields but for those that the user changed, added or removed', () => {
    const merged = mergeFields({
      base: { command: 'old', timeout: 10, async: true, gone: 1 },
      live: { command: 'old', timeout: 99, gone: 1, mine: 1 },
      shipped: { command: 'new', timeout: 20, async: true, added: 1 },
    });
    assert.deepEqual(merged, { command: 'new', timeout: 99, mine: 1, added: 1 });
  });
});

describe('digestOf', () => {
  const isEdited = (live, base) => digestOf(live) !== digestOf(base);

  it('overlooks line ends, the stamp and the end of the file, and nothing else', () => {
    assert.equal(isEdited(file('0.9.0', ['a'], '\r\n').trimEnd(), file('1.0.0', ['a'])), false);
    assert.equal(isEdited(file('1.0.0', [' a']), file('1.0.0', ['a'])), true);
  });
});
