import { fold } from './fold';
import { isSameWord } from './same-word';
import { termsOf, type Term } from './terms';

/** A request stands before or after a long paste, so this many characters are read at each end. */
const READ_AT_EACH_END = 1000;
const PASTED_CODE = /```[^]*?```|^[ \t]+(?:at |file ").*|^.*[;{}][ \t\r]*$/gm;

/** A prompt, indexed so that many titles can be held against it. */
export class Prompt {
  readonly terms: readonly Term[];
  private readonly text: string;
  private readonly subjectStarts: RegExp;
  private readonly placesByInitial = new Map<string, number[]>();
  private readonly placesByWord = new Map<string, number[]>();

  constructor(typed: string) {
    this.text = fold(endsOf(typed));
    this.terms = termsOf(this.text.replace(PASTED_CODE, ''));
    const starts = new Set<string>();
    this.terms.forEach(({ word, role }, place) => {
      if (role !== 'subject') return;
      const initial = word.charAt(0);
      this.placesByInitial.set(initial, [...(this.placesByInitial.get(initial) ?? []), place]);
      starts.add(word.slice(0, initial >= '가' ? 2 : 3));
    });
    this.subjectStarts = new RegExp([...starts].join('|'));
  }

  names(id: string): boolean {
    const wanted = id.toLowerCase();
    return this.text.includes(wanted) && this.text.match(/\w+(?:-\w+)*/g)?.includes(wanted) === true;
  }

  /** A quick test that spares most titles from being read word by word. */
  mayConcern(foldedTitle: string): boolean {
    return this.subjectStarts.test(foldedTitle);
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

function isCompound(word: string, first: string, second: string): boolean {
  return word.startsWith(first) && isSameWord(word.slice(first.length), second);
}

function endsOf(text: string): string {
  if (text.length <= 2 * READ_AT_EACH_END) return text;
  return `${text.slice(0, READ_AT_EACH_END)}\n${text.slice(-READ_AT_EACH_END)}`;
}
