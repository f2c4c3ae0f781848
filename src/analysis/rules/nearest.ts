import { distance } from 'fastest-levenshtein';

/** The known name that `name` is a slip of: the same but for case and separators, or for a letter or two. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  const typed = lettersOf(name);
  const slipsAllowed = typed.length < 5 ? 0 : typed.length < 10 ? 1 : 2;
  return Array.from(known, (candidate) => ({ candidate, letters: lettersOf(candidate) }))
    .filter(({ letters }) => Math.abs(letters.length - typed.length) <= slipsAllowed)
    .map(({ candidate, letters }) => ({ candidate, slips: distance(typed, letters) }))
    .filter(({ slips }) => slips <= slipsAllowed)
    .sort((a, b) => a.slips - b.slips)[0]?.candidate;
}

export function isSameWord(a: string, b: string): boolean {
  return lettersOf(a) === lettersOf(b);
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}
