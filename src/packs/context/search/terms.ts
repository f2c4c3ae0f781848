import { withoutAccents } from '../../../platform/words';
import { stemOf } from './english';

const MAX_WORD_LENGTH = 30;
const MAX_REMEMBERED = 200_000;
const IDENTIFIER = /[\w\u00c0-\u1fff\u3040-\ud7ff]+/g;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const PART =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+|\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|[\p{Lo}\p{M}]+|\d+/gu;

const remembered = new Map<string, readonly string[]>();

/** The stems of a text's words, with identifiers split: `parseHTTPHeaders` gives pars, http and header. */
export function termsOf(text: string): string[] {
  return (text.match(IDENTIFIER) ?? []).flatMap(termsOfIdentifier);
}

/** The one term that stands for a whole name. Nothing, for a name such as `x` or `the`. */
export function termFor(name: string): string | undefined {
  return termsOf(name).at(-1);
}

export function countTerms(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const identifier of text.match(IDENTIFIER) ?? [])
    for (const term of termsOfIdentifier(identifier)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

function termsOfIdentifier(identifier: string): readonly string[] {
  let terms = remembered.get(identifier);
  if (terms) return terms;
  // A copy, since a slice would keep the whole file in memory.
  const copy = Buffer.from(identifier).toString();
  const parts = withoutAccents(copy).match(PART) ?? [];
  // The whole too, so that `userId` finds itself before `user` and `id`, and `JavaScript` finds `javascript`.
  const whole = parts.length > 1 && !UNSPACED.test(copy) ? [parts.join('')] : [];
  terms = [...parts, ...whole].flatMap((part) =>
    UNSPACED.test(part) ? pairsIn(part) : stemsOf(part.toLowerCase()),
  );
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(copy, terms);
  return terms;
}

function stemsOf(word: string): string[] {
  const stem = word.length < 2 || word.length > MAX_WORD_LENGTH ? undefined : stemOf(word);
  return stem ? [stem] : [];
}

/** In a script without spaces, each two neighbouring characters stand for a word. */
function pairsIn(run: string): string[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, index) => run.slice(index, index + 2));
}
