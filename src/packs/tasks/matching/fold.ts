const APOSTROPHE_OR_BEYOND_ASCII = /['\u0080-\uffff]/;
const ACCENTS_AND_APOSTROPHES = /[\u0300-\u036f'’]/g;
const ELISION = /\b(?:[ldj]|qu|[dn]ell)['’](?=[aeiouyh])/g;
const PLAIN_LETTERS: Readonly<Record<string, string>> = { ß: 'ss', ı: 'i', ø: 'o', ł: 'l', œ: 'oe', æ: 'ae' };

/** The text as someone in a hurry would type it: no capitals, accents, apostrophes or wide letters. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!APOSTROPHE_OR_BEYOND_ASCII.test(lower)) return lower;
  return (
    lower
      .normalize('NFKD')
      .replace(ELISION, '')
      .replace(ACCENTS_AND_APOSTROPHES, '')
      .replace(/[ßıøłœæ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
      // Puts Hangul syllables and voiced kana together again.
      .normalize('NFC')
  );
}
