import assert from 'node:assert/strict';
import { termsOf } from '../../../src/packs/context/search/terms.ts';
import { fold } from '../../../src/packs/tasks/matching/fold.ts';
import { withoutAccents } from '../../../src/platform/words.ts';
import { portableName } from '../../../src/setup/authoring/copy/copy.ts';

describe('a word with accents', () => {
  for (const [written, typed] of Object.entries({
    Café: 'Cafe',
    Straße: 'Strasse',
    Łódź: 'Lodz',
    Œuvre: 'Oeuvre',
  }))
    it(`is ${typed} for ${written}, in the search, in prompts and in file names`, () => {
      for (const form of [written, written.normalize('NFD')]) {
        assert.deepEqual(termsOf(form), termsOf(typed));
        assert.deepEqual([fold(form), portableName({ name: form })], Array(2).fill(typed.toLowerCase()));
      }
    });

  it('keeps its syllables in Korean and Japanese', () => {
    assert.equal(withoutAccents('한글 ガイド'), '한글 ガイド');
  });
});
