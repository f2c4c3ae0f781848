import { intentAt } from './intent';
import { mentionsOf, type Mention } from './mention';
import type { Prompt } from './prompt';
import type { Verb } from './roles';
import { weightOf, type WeightedTerm } from './terms';
import { readTitle } from './title';

const FEWEST_SHARED_WORDS = 2;
const LEAST_SHARE_OF_TITLE = 0.6;
/** Less than any word, so that it only decides between titles that share as much with the prompt. */
const WHOLE_TITLE_BONUS = 0.25;

/** How well the prompt asks for a title: about the number of words that they share, or 0 if it does not. */
export function fitOf(foldedTitle: string, prompt: Prompt): number {
  const { actions, subject } = readTitle(foldedTitle);
  const fits = mentionsOf(subject, prompt).map((mention) => fitOfMention(mention, actions, prompt));
  return Math.max(0, ...fits);
}

function fitOfMention(
  { found, missing, places }: Mention,
  actions: readonly Verb[],
  { terms }: Prompt,
): number {
  const intent = intentAt(terms, places, actions);
  const shared = weightOf(found) + (intent === 'same' ? 1 : 0);
  if (intent === 'other' || shared < FEWEST_SHARED_WORDS) return 0;

  const strangers = strangersBeside(terms, places);
  if (missing.length > 0) {
    // A stranger may stand for the missing word: "Google Pay" for "Apple Pay", 18 for 19.
    const isShorthand =
      strangers.length === 0 && shared / (shared + weightOf(missing)) >= LEAST_SHARE_OF_TITLE;
    return isShorthand ? shared : 0;
  }
  // A short subject among strangers is part of another one: "the login button".
  return shared - weightOf(strangers) >= FEWEST_SHARED_WORDS ? shared + WHOLE_TITLE_BONUS : 0;
}

/** The subject words that are not the title's, yet touch one of its words within a clause. */
function strangersBeside(terms: readonly WeightedTerm[], places: readonly number[]): WeightedTerm[] {
  const strangers = places.flatMap((place) =>
    [place - 1, place + 1].flatMap((beside) => {
      const term = terms[beside];
      return term?.role === 'subject' && term.clause === terms[place]?.clause && !places.includes(beside)
        ? [term]
        : [];
    }),
  );
  return [...new Set(strangers)];
}
