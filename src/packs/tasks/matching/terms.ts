import { listedWords, roleOf, roleOfPhrase, type Verb } from './roles';

/** A word that carries meaning. */
export interface WeightedTerm {
  readonly word: string;
  readonly role: Verb | 'subject';
  readonly clause: number;
}

/** A version number, a word of an alphabet, or the end of a clause. */
const SPACED_TOKENS = /\d+(?:\.\d+)+|[a-z\d\u00c0-\u1fff]+|[,;!?\n。、]|[.:](?!\S)/g;
const EAST_ASIAN = /[\u3040-\ud7af]/;
let allTokens: RegExp | undefined;

/** The terms of a folded text, in order. */
export function termsOf(text: string): WeightedTerm[] {
  const tokens = text.match(EAST_ASIAN.test(text) ? (allTokens ??= allTokensPattern()) : SPACED_TOKENS) ?? [];
  const terms: WeightedTerm[] = [];
  let clause = 0;
  for (let index = 0; index < tokens.length; index++) {
    const word = tokens[index] ?? '';
    const phraseRole = roleOfPhrase(word, tokens[index + 1] ?? '');
    const role = phraseRole ?? roleOf(word);
    if (phraseRole) index++;
    if (role === 'break') clause++;
    else if (role !== 'filler') terms.push({ word, role, clause });
  }
  return terms;
}

export function actionsIn(terms: readonly WeightedTerm[]): Verb[] {
  return terms.map(({ role }) => role).filter((role) => role !== 'subject');
}

/** How many words the terms amount to. A Chinese character is about half of one. */
export function weightOf(terms: readonly WeightedTerm[]): number {
  return terms.reduce((sum, { word }) => sum + (word >= '\u3400' && word < '\ua000' ? 0.5 : 1), 0);
}

/** Chinese and Japanese are cut into runs of katakana, listed words and characters. Hiragana is grammar. */
function allTokensPattern(): RegExp {
  const unspaced = listedWords().filter((word) => word >= '\u3040' && word < '\ua000');
  const longestFirst = unspaced.sort((a, b) => b.length - a.length).join('|');
  return new RegExp(`${SPACED_TOKENS.source}|[ァ-ヺー]+|${longestFirst}|[\u3400-\u9fff]|[가-힣]+`, 'g');
}
