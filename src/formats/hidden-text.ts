// Text that a model reads, and that a person does not see.
import type { Span } from '../platform/text';

export interface HiddenText extends Span {
  readonly form: 'tags' | 'selectors' | 'invisible' | 'override' | 'comment' | 'element';
  /** What it spells, or else the characters' code points. */
  readonly text: string;
}

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]+/gu;
/** Quick tests that spare most files the slow ones. The first takes in all of `INVISIBLE`, by UTF-16 unit. */
const MAY_BE_INVISIBLE =
  // eslint-disable-next-line no-misleading-character-class
  /[\xad\u034f\u061c\u115f-\u180f\u200b-\u200f\u202a-\u206f\u3164\ufe00-\uffff\ud82f\ud834\udb40-\udb43]/;
const MAY_BE_UNRENDERED = /<(?:!--|\w+\s[^<>]{0,200}?(?:hidden|display|font-size))|\]: *[#<]/;
const TAG_OFFSET = 0xe0000;
/** After a black flag: the code of a region, such as `gbsct`. */
const FLAG_TAGS = /^[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f}$/u;
const DIRECTION = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const RIGHT_TO_LEFT =
  /[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Emoji need two in a row, a selector and a joiner, and some scripts three. More can carry a message. */
const MAX_RUN = 3;
/** How far off the letters may stand that a mark of direction is for. */
const REACH = 200;
const MIN_WORDS = 4;

/** Code comes first, since what stands in it is shown. */
const MARKUP =
  /^[ \t>]*(`{3,}|~{3,})[^]*?(?:^[ \t>]*\1[`~]*[ \t]*\r?$|(?![^]))|(`+)[^`\n]+\2|<!--([^]*?)(?:-->|(?![^]))|^\[[^\]\n]{0,40}\]: *(?:#|<>) *[("'](.*)[)"']|<(\w+)\s[^<>]{0,200}?(?:(?<=\s)hidden(?=[\s>=])|display: *none|font-size: *0(?![.\d]))[^<>]{0,200}>([^]{0,2000}?)<\/\5>/gm;

/** Characters that take no room, other than where emoji and the world's scripts need them. */
export function invisibleText(text: string): HiddenText[] {
  if (!MAY_BE_INVISIBLE.test(text)) return [];
  return Array.from(text.matchAll(INVISIBLE)).flatMap(({ 0: run, index: start }) => {
    const end = start + run.length;
    const around = (reach: number): [string, string] => [
      text.slice(Math.max(0, start - reach), start),
      text.slice(end, end + reach),
    ];
    const found = judged(run, around);
    return found ? { ...found, start, end } : [];
  });
}

function judged(
  run: string,
  around: (reach: number) => [string, string],
): Pick<HiddenText, 'form' | 'text'> | undefined {
  const [before, after] = around(2);
  const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0);
  const tags = codes.map((code) => code - TAG_OFFSET).filter((code) => code >= 0x20 && code < 0x7f);
  if (before === '\u{1f3f4}' && FLAG_TAGS.test(run)) return undefined;
  if (tags.length > 0) return { form: 'tags', text: Buffer.from(tags).toString() };
  // Each of the 256 variation selectors can stand for a byte.
  const bytes = codes.flatMap((code) =>
    code >= 0xfe00 && code <= 0xfe0f
      ? code - 0xfe00
      : code >= 0xe0100 && code <= 0xe01ef
        ? code - 0xe00f0
        : [],
  );
  if (new Set(bytes).size > 2) return { form: 'selectors', text: Buffer.from(bytes).toString() };

  const text = [...new Set(codes)]
    .map((code) => `U+${code.toString(16).toUpperCase().padStart(4, '0')}`)
    .join(' ');
  const isRightToLeft = RIGHT_TO_LEFT.test(around(REACH).join(''));
  if (/\u202e/.test(run) ? !RIGHT_TO_LEFT.test(after) : /[\u202b\u202d\u2067]/.test(run) && !isRightToLeft)
    return { form: 'override', text };
  const rest = isRightToLeft ? run.replace(DIRECTION, '') : run;
  // A soft hyphen belongs in a word, and so does the joiner that keeps German from forming a ligature.
  const splitsWord = /[a-z]$/i.test(before) && /^[a-z]/i.test(after) && !/^[\u00ad\u200c]?$/.test(rest);
  return splitsWord || Array.from(rest).length > MAX_RUN ? { form: 'invisible', text } : undefined;
}

/** The sentences that a preview of Markdown leaves out. */
export function unrenderedText(markdown: string): HiddenText[] {
  if (!MAY_BE_UNRENDERED.test(markdown)) return [];
  return Array.from(markdown.matchAll(MARKUP)).flatMap((match) => {
    const { 0: whole, 3: comment, 4: label, 6: element, index: start } = match;
    const text = (comment ?? label ?? element ?? '').trim();
    const words = text.split(/\s+/).filter((word) => /^\p{L}+\p{P}?$/u.test(word));
    const hasSentence = words.length >= MIN_WORDS || /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{8}/u.test(text);
    return hasSentence
      ? { form: element ? 'element' : 'comment', text, start, end: start + whole.length }
      : [];
  });
}
