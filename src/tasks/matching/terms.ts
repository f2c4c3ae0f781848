import { endsAfter } from './endings';
import { ACTIONS, CONJUNCTIONS, FILLERS, INQUIRIES, REFUSALS } from './vocabulary';

export type Action = keyof typeof ACTIONS | 'inquire' | 'refuse';
type Role = Action | 'subject' | 'filler' | 'break';

/** A word that carries meaning. */
export interface Term {
  readonly word: string;
  readonly role: Action | 'subject';
  readonly clause: number;
}

const ROLES = new Map<string, Role>();
const LISTS = { ...ACTIONS, inquire: INQUIRIES, refuse: REFUSALS, break: CONJUNCTIONS, filler: FILLERS };
for (const [role, list] of Object.entries(LISTS)) {
  for (const word of list.split(/\s+/)) ROLES.set(word, role as Role);
}

const NUMBER = String.raw`\d+(?:\.\d+)+`;
const SPACED_WORD = String.raw`[a-z\d\u00c0-\u1fff]+`;
const BREAK = String.raw`[,;!?\n。、]|[.:](?!\S)`;
const UNSPACED = /[\u3040-\u9fff\uac00-\ud7af]/;
const SPACED_TOKENS = new RegExp(`${NUMBER}|${SPACED_WORD}|${BREAK}`, 'g');
const PUNCTUATION = ',;!?\n。、.:';

const derivedRoles = new Map<string, Role>();
let allTokens: RegExp | undefined;

/** The terms of a folded text, in order. */
export function termsOf(text: string): Term[] {
  const tokens = text.match(UNSPACED.test(text) ? (allTokens ??= allTokensPattern()) : SPACED_TOKENS) ?? [];
  const terms: Term[] = [];
  let clause = 0;
  for (let index = 0; index < tokens.length; index++) {
    const word = tokens[index] ?? '';
    const phraseRole = ROLES.get(`${word}_${tokens[index + 1] ?? ''}`);
    const role = phraseRole ?? roleOf(word);
    if (phraseRole) index++;
    if (role === 'break') clause++;
    else if (role !== 'filler') terms.push({ word, role, clause });
  }
  return terms;
}

/** A Chinese character is about half a word. */
export function weightOf(terms: readonly Term[]): number {
  return terms.reduce((sum, { word }) => sum + (word >= '\u3400' && word < '\ua000' ? 0.5 : 1), 0);
}

/** Chinese and Japanese are cut into listed words, runs of katakana and single characters. Hiragana is grammar. */
function allTokensPattern(): RegExp {
  const listed = [...ROLES.keys()].filter((word) => word >= '\u3040' && word < '\ua000');
  const longestFirst = listed.sort((a, b) => b.length - a.length).join('|');
  return new RegExp(`${SPACED_TOKENS.source}|[ァ-ヺー]+|${longestFirst}|[\u3400-\u9fff]|[가-힣]+`, 'g');
}

function roleOf(word: string): Role {
  const role = ROLES.get(word) ?? derivedRoles.get(word);
  if (role) return role;
  const derived = PUNCTUATION.includes(word) ? 'break' : (actionOf(word) ?? 'subject');
  derivedRoles.set(word, derived);
  return derived;
}

function actionOf(word: string): Role | undefined {
  for (let length = word.length - 1; length >= 2; length--) {
    const stem = word.slice(0, length);
    const role = ROLES.get(stem) ?? ROLES.get(`${stem}e`);
    if (role && role in ACTIONS && endsAfter(word, length)) return role;
  }
  return undefined;
}
