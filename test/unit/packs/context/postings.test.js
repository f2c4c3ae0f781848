import assert from 'node:assert/strict';
import fc from 'fast-check';
import { lookUp, postingsOf } from '../../../../src/packs/context/search/postings.ts';

const NONE = new Map();
const fileWith = (text) => ({
  postings: postingsOf({ text, defined: NONE, name: NONE, folder: NONE, symbol: NONE, type: NONE }),
});

describe("the search's postings", () => {
  it('give back which files have a term, in its field only, and its count to within a tenth', () => {
    const counts = fc.dictionary(fc.stringMatching(/^[a-cé字]{1,4}$/), fc.integer({ min: 1, max: 5000 }));
    const holds = (files) => {
      const terms = files.flatMap(Object.keys);
      const field = lookUp(
        files.map((file) => fileWith(new Map(Object.entries(file)))),
        terms,
      );
      for (const term of terms) {
        assert.equal(field('name')(term).size, 0);
        for (const [at, { [term]: count = 0 }] of files.entries())
          assert.ok(Math.abs((field('text')(term).get(at) ?? 0) - count) <= count / 10, term);
      }
    };
    fc.assert(fc.property(fc.array(counts), holds), { seed: 1 });
  });
});
