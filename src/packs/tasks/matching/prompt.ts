import { fold } from './fold';
import { isSameWord } from './same-word';
import { termsOf, type WeightedTerm } from './terms';

/** A request stands before or after a long paste, so this many characters are read at each end. */
const READ_AT_EACH_END = 1000;
/** Bounds the work for a word that a paste repeats. */
const REPEATS_AT_EACH_END = 2;
const PASTED_CODE = /```[^]*?```|^[ \t]+(?:at |file ").*|^.*[;{}][ \t\r]*$/gm;

/** A prompt, indexed so that many titles can be held against it. */
export class Prompt {
  readonly terms: readonly WeightedTerm[];
  private readonly possibleIds: ReadonlySet<string>;
  private readonly wordStarts: RegExp;
  private readonly placesByInitial = new Map<string, number[]>();
  private readonly placesByWord = new Map<string, number[]>();

  constructor(typed: string) {
    const text = fold(endsOf(typed));
    this.possibleIds = new Set(text.match(/\w+(?:-\w+)*/g));
    this.terms = termsOf(text.replace(PASTED_CODE, ''));
    const occurrences = new Map<string, number[]>();
    this.terms.forEach(({ word }, place) => append(occurrences, word, [place]));
    occurrences.forEach((places, word) => append(this.placesByInitial, word.charAt(0), outermost(places)));
    this.wordStarts = wordStartsOf(this.terms);
  }

  names(id: string): boolean {
    return this.possibleIds.has(id.toLowerCase());
  }

  /** A quick test that spares most titles from being read word by word. */
  mayConcern(foldedTitle: string): boolean {
    return this.terms.length > 0 && this.wordStarts.test(foldedTitle);
  }

  /** The indexes of the terms that spell the word, alone or two together: "health check" for "healthcheck". */
  placesOf(word: string): readonly number[] {
    let places = this.placesByWord.get(word);
    if (!places) {
      places = (this.placesByInitial.get(word.charAt(0)) ?? []).flatMap((place) =>
        this.spelling(word, place),
      );
      this.placesByWord.set(word, places);
    }
    return places;
  }

  /** The indexes of the terms that are two words written as one: "darkmode". */
  placesOfCompound(first: string, second: string): readonly number[] {
    return (this.placesByInitial.get(first.charAt(0)) ?? []).filter((place) =>
      isCompound(this.terms[place]?.word ?? '', first, second),
    );
  }

  private spelling(word: string, place: number): number[] {
    const [first, second] = [this.terms[place]?.word ?? '', this.terms[place + 1]?.word];
    if (second && isCompound(word, first, second)) return [place, place + 1];
    return isSameWord(word, first) ? [place] : [];
  }
}

/** Most titles share a verb with the prompt, so actions count only where there is nothing else: "fix the build". */
function wordStartsOf(terms: readonly WeightedTerm[]): RegExp {
  const subject = terms.filter(({ role }) => role === 'subject');
  const starts = (subject.length > 0 ? subject : terms).flatMap(({ word }) => startsOf(word));
  // `\b` knows only Latin letters, so other scripts may match anywhere.
  return new RegExp(`(?:\\b|(?![a-z]))(?:${[...new Set(starts)].join('|')})`);
}

/** How a title may begin the word: as typed, or with two swapped letters put right. */
function startsOf(word: string): string[] {
  if (word >= '가' || word.length < 3) return [word.slice(0, 2)];
  const [first = '', second = '', third = '', fourth = third] = word;
  return [first + second + third, first + third + second, first + second + fourth];
}

function isCompound(word: string, first: string, second: string): boolean {
  return word.startsWith(first) && isSameWord(word.slice(first.length), second);
}

function append(index: Map<string, number[]>, key: string, places: readonly number[]): void {
  index.set(key, (index.get(key) ?? []).concat(places));
}

function outermost(places: readonly number[]): number[] {
  return places.filter((_, index) => Math.min(index, places.length - 1 - index) < REPEATS_AT_EACH_END);
}

function endsOf(text: string): string {
  if (text.length <= 2 * READ_AT_EACH_END) return text;
  return `${text.slice(0, READ_AT_EACH_END)}\n${text.slice(-READ_AT_EACH_END)}`;
}
