import { endsAfter } from './endings';
import { isSlip } from './same-word';
import { ACTIONS, CONJUNCTIONS, FILLERS, INQUIRIES, REFUSALS } from './vocabulary';

export type Verb = keyof typeof ACTIONS | 'inquire' | 'refuse';
export type WordRole = Verb | 'subject' | 'filler' | 'break';

const PUNCTUATION = ', ; ! ? . : 。 、';
/** Shorter verbs are a slip away from too many nouns. */
const SHORTEST_MISTYPED_VERB = 6;

const LISTS = {
  ...ACTIONS,
  inquire: INQUIRIES,
  refuse: REFUSALS,
  break: `${CONJUNCTIONS} ${PUNCTUATION}`,
  filler: FILLERS,
};
const listed = new Map<string, WordRole>([['\n', 'break']]);
const verbsByStart = new Map<string, string[]>();
for (const [role, list] of Object.entries(LISTS)) {
  list.split(/\s+/).forEach((word) => {
    listed.set(word, role as WordRole);
    if (role in ACTIONS) verbsByStart.set(startOf(word), verbsStartingLike(word).concat(word));
  });
}
const derived = new Map<string, WordRole>();

export function listedWords(): string[] {
  return [...listed.keys()];
}

export function roleOfPhrase(first: string, second: string): WordRole | undefined {
  return listed.get(`${first}_${second}`);
}

export function roleOf(word: string): WordRole {
  let role = listed.get(word) ?? derived.get(word);
  if (!role) {
    const verb = verbsStartingLike(word).find((candidate) => spells(word, candidate));
    role = listed.get(verb ?? word) ?? 'subject';
    derived.set(word, role);
  }
  return role;
}

function spells(word: string, verb: string): boolean {
  const stem = verb.endsWith('e') ? verb.slice(0, -1) : verb;
  if ([verb, stem].some((start) => word.startsWith(start) && endsAfter(word, start.length))) return true;
  return verb.length >= SHORTEST_MISTYPED_VERB && isSlip(word, verb);
}

function verbsStartingLike(word: string): string[] {
  return verbsByStart.get(startOf(word)) ?? [];
}

function startOf(word: string): string {
  return word.slice(0, 2);
}
