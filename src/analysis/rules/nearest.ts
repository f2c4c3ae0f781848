import { distance } from 'fastest-levenshtein';

/** The known name that `name` is a slip of: the same but for case and separators, or for a letter or two. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  const typed = lettersOf(name);
  let slipsAllowed = typed.length < 5 ? 0 : typed.length < 10 ? 1 : 2;
  let best: string | undefined;
  for (const candidate of known) {
    const letters = lettersOf(candidate);
    if (Math.abs(letters.length - typed.length) > slipsAllowed) continue;
    const slips = distance(typed, letters);
    if (slips <= slipsAllowed) [best, slipsAllowed] = [candidate, slips - 1];
  }
  return best;
}

export function isSameWord(a: string, b: string): boolean {
  return lettersOf(a) === lettersOf(b);
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}
