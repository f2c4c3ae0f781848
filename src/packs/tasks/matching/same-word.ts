import { endsAfter } from './endings';

const LONG_STEM = 6;
const LONGEST_UNKNOWN_ENDING = 3;
const SHORTEST_CLIPPING = 4;
const FEWEST_CLIPPED_LETTERS = 5;
const SHORTEST_WITH_MISSING_LETTER = 5;
/** Shorter words are often one letter from another word: "login" and "logic". */
const SHORTEST_WITH_WRONG_LETTER = 7;

/** Whether two folded words are forms or slips of one word. Numbers must be equal. */
export function isSameWord(a: string, b: string): boolean {
  if (a === b) return true;
  if (!beginAlike(a, b) || /\d/.test(a + b)) return false;
  const [plainA, plainB] = [withoutUmlauts(a), withoutUmlauts(b)];
  if (areForms(plainA, plainB) || isSlip(a, b)) return true;
  const [oneA, oneB] = [singular(plainA), singular(plainB)];
  return isSlip(oneA, oneB) || isClipping(oneA, oneB) || isClipping(oneB, oneA);
}

/** Rules out most pairs cheaply, and allows for a slip in the second or third letter. */
function beginAlike(a: string, b: string): boolean {
  return a[1] === b[1] || a[1] === b[2] || a[2] === b[1] || a[2] === b[2];
}

function areForms(a: string, b: string): boolean {
  const shared = sharedStart(a, b);
  if (shared >= LONG_STEM && Math.max(a.length, b.length) - shared <= LONGEST_UNKNOWN_ENDING) return true;
  // The endings may begin alike, as in "validate" and "validation".
  return [shared, shared - 1, shared - 2].some((stem) => endsAfter(a, stem) && endsAfter(b, stem));
}

/** Two letters swapped, or one missing or wrong. */
export function isSlip(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const at = sharedStart(short, long);
  if (at === 0) return false;
  if (short.length < long.length) {
    const makesAnotherWord = at === short.length && long.length === SHORTEST_WITH_MISSING_LETTER; // mode, model
    return (
      long.length >= SHORTEST_WITH_MISSING_LETTER &&
      !makesAnotherWord &&
      short.slice(at) === long.slice(at + 1)
    );
  }
  if (a.slice(at + 1) === b.slice(at + 1)) return a.length >= SHORTEST_WITH_WRONG_LETTER;
  return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}

/** "auth" for "authentication", but not "data" for "database". */
function isClipping(clipped: string, word: string): boolean {
  const isLongEnough = clipped.length >= SHORTEST_CLIPPING;
  return isLongEnough && word.length - clipped.length >= FEWEST_CLIPPED_LETTERS && word.startsWith(clipped);
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** "groesse" is how "Größe" is typed on a keyboard without umlauts. */
function withoutUmlauts(word: string): string {
  return word.replace(/([aou])e(?=..)/g, '$1');
}

function singular(word: string): string {
  return word.endsWith('s') ? word.slice(0, -1) : word;
}
