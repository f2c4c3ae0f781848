/** Letters that Unicode does not take apart into a base and an accent. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: 'ss',
  ı: 'i',
  ø: 'o',
  Ø: 'O',
  ł: 'l',
  Ł: 'L',
  œ: 'oe',
  Œ: 'Oe',
  æ: 'ae',
  Æ: 'Ae',
};

/** The entries of a list that is written with spaces or line breaks between them. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** The text as it is typed on a keyboard without accents or wide letters. */
export function withoutAccents(text: string): string {
  return (
    text
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .replace(/[ßıøłœæØŁŒÆ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
      // Puts Hangul syllables and voiced kana together again.
      .normalize('NFC')
  );
}
