import type { Prompt } from './prompt';
import type { WeightedTerm } from './terms';

/** How many other terms may stand among a title's words. */
const SLACK = 3;

/** A short stretch of the prompt that holds some of a title's subject words. */
export interface Mention {
  readonly found: readonly WeightedTerm[];
  readonly missing: readonly WeightedTerm[];
  /** The indexes of the prompt's terms that spell the found words, in rising order. */
  readonly places: readonly number[];
}

/** The mentions that hold at least half of the subject's words. */
export function mentionsOf(subject: readonly WeightedTerm[], prompt: Prompt): Mention[] {
  const placesOfWords = subject.map(({ word }, index) => {
    const [before, after] = [subject[index - 1], subject[index + 1]];
    return prompt
      .placesOf(word)
      .concat(
        before ? prompt.placesOfCompound(before.word, word) : [],
        after ? prompt.placesOfCompound(word, after.word) : [],
      );
  });
  if (placesOfWords.filter((places) => places.length > 0).length < subject.length / 2) return [];
  const allPlaces = [...new Set(placesOfWords.flat())].sort((a, b) => a - b);
  return allPlaces.map((start) => {
    const isWithin = (place: number): boolean => place >= start && place < start + subject.length + SLACK;
    return {
      found: subject.filter((_, index) => placesOfWords[index]?.some(isWithin)),
      missing: subject.filter((_, index) => !placesOfWords[index]?.some(isWithin)),
      places: allPlaces.filter(isWithin),
    };
  });
}
