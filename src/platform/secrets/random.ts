// Long random strings, which nothing but their looks marks as secrets.
import { PUBLIC_NAME, snakeCase } from './names';
import type { Secret } from './secret';

const LONG_RUN = /(?<![\w+/-])[\w+/-]{20,}={0,2}/g;
/** Hashes and UUIDs are what people most often need to quote. */
const HEX_ID = /(?<![a-z\d])[\da-f]{7,}(?:-[\da-f]{4,12}){0,4}(?![a-z\d])/gi;
const PUBLIC =
  /^(?:sha\d+-|0x\w{40}$|(?:toolu|msg|req|call|pk)_|\/?(?:\w[a-z\d_-]{0,14}(?:[A-Z]{2})?\/){2,20}[\w-]{1,15}$)/;
/** A temp folder's name is random, but short. */
const PATH = /^\/(?:tmp|var|private|home|Users)(?:\/[\w-]{0,19})+$/;
const BEFORE_PUBLIC = /(?:;base64,|(?:ssh-\w+|nistp\d+) |h1:|SHA256:|\$2\w\$\d\d\$)$/;
const NAME_BEFORE = /(?<![\w-])([\w-]+)["']? ?[:=] ?["']?$/;
/** With a noun after it, as in "the token bug", the word says nothing about what follows. */
const BEFORE_KEY = /\b(?:key|token|secret)(?: (?:is|was|to|here|now|(?:for|of) \S+))*[\s:"'`(*-]*$/i;

export function* randomStrings(text: string): Generator<Secret> {
  for (const { 0: run, index } of text.matchAll(LONG_RUN)) {
    if (!/\d/.test(run) || PUBLIC.test(run) || PATH.test(run)) continue;
    const before = text.slice(Math.max(0, index - 24), index);
    if (PUBLIC_NAME.test(snakeCase(NAME_BEFORE.exec(before)?.[1] ?? ''))) continue;
    const rest = run.replace(HEX_ID, '');
    const isSecret =
      rest === ''
        ? run.length >= 32 &&
          BEFORE_KEY.test(before) &&
          !/commit|hash|(?:cy|cache|primary|foreign) key/i.test(before)
        : rest.length >= 20 && looksRandom(rest) && !isMadeOfWords(rest) && !BEFORE_PUBLIC.test(before);
    const confidence = BEFORE_KEY.test(before) ? 'low' : 'lowest';
    if (isSecret) yield { start: index, end: index + run.length, kind: 'random string', confidence };
  }
}

/** Names and paths are made of words. In random text, digits, small letters and capitals keep taking turns. */
export function looksRandom(text: string): boolean {
  const turns = text.match(/[a-z](?=[A-Z\d])|\d(?=[A-Za-z])|[A-Z](?=\d|[A-Z][a-z])/g)?.length ?? 0;
  return /\d/.test(text) && turns > text.length * 0.24 && shareOfWords(text) < 0.6;
}

/** Words and a number or two, as in `Win10x64`, `Mem2RegPass` and `Summer2024`. */
export function isMadeOfWords(text: string): boolean {
  const parts = text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const odd = parts.filter(
    (part) => !/^[A-Z]{2,}$/.test(part) && (part.length < 3 || !/[aeiouy]/i.test(part)),
  );
  return (
    /^[\w+#./:-]+$/.test(text) && odd.length < Math.max(2, parts.length / 3) && text.split(/\d+/).length <= 3
  );
}

/** How much of it is pronounceable, from 0 to 1. */
export function shareOfWords(text: string): number {
  const words = text.match(/[A-Z]?[a-z]{2,}|_(?:[A-Z]{3,}(?=_|$))?/g) ?? [];
  return words.filter((word) => word.length < 16 && /[aeiouy_]/i.test(word)).join('').length / text.length;
}
