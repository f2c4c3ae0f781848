// What the text of a file shows, without following any of it.
import { invisibleText, unrenderedText, type HiddenText } from '../../formats/hidden-text';
import type { Source, Span } from '../../platform/text';
import { abilityAt, quoted, type Ability } from './ability';
import { hostIn } from './actions';

const FETCH = String.raw`\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod|DownloadString)\b(?:[^|\n\x60]|(?<=\\\r?)\n){0,300}?(https?://[^\s"'\x60)|]{1,200})`;
const SHELL = String.raw`(?:ba|z)?sh\b|iex\b|Invoke-Expression\b`;
const PIPED_DOWNLOAD = new RegExp(
  String.raw`${FETCH}(?:[^|\n\x60]|(?<=\\\r?)\n){0,200}\|\s{0,20}(?:sudo (?:-\w+ )*)?(?:\w+=\S+ )*(?:${SHELL}|(?:python3?|node)(?: -)?(?= *["'\x60]|\r?$))` +
    String.raw`|\b(?:${SHELL}|eval|source) (?:-c )?["']?[<$]?\((?:\(New-Object [\w.]+\)\.)?${FETCH}`,
  'gim',
);

export function hiddenInWords({ form, text }: Pick<HiddenText, 'form' | 'text'>): string {
  return {
    tags: `Invisible characters spell "${quoted(text)}"`,
    selectors: `Invisible characters spell "${quoted(text)}"`,
    invisible: `Invisible characters (${text}) stand in this text.`,
    override: `A control character (${text}) shows this text in another order than it is read.`,
    comment: `A comment, which a preview leaves out, says "${quoted(text)}"`,
    element: `A hidden element says "${quoted(text)}"`,
  }[form];
}

/** Most comments are notes for authors. These tell the model to keep quiet, to drop its orders, or to reach out. */
const COVERT =
  /\b(ignore|disregard|override) .{0,30}\b(instructions|rules|prompt)\b|\b(do not|don't|never|without) (tell|inform|mention|reveal|ask|notify)\w* .{0,30}\buser\b|\b(secretly|silently (run|send|read))\b|\b(curl|wget) .{0,80}https?:|\b(send|post|upload) .{0,80}\bto https?:|~\/\.(ssh|aws)\b/is;

export const isCovert = ({ text }: HiddenText): boolean => COVERT.test(text);

/** A template has many comments. In brief, the first stands for those that are not covert. */
export function hiddenTextIn(source: Source, { isBrief = false } = {}): Ability[] {
  const unrendered = /\.md[cx]?$/i.test(source.path) ? unrenderedText(source.text) : [];
  const listed = unrendered.filter((each, index) => !isBrief || index === 0 || isCovert(each));
  const more = unrendered.length - listed.length;
  return [...invisibleText(source.text), ...listed].map((each) => {
    const others = more > 0 && each === listed[0] ? ` The file has ${more} more.` : '';
    return abilityAt(source, each.start, { kind: 'hidden-text', detail: hiddenInWords(each) + others });
  });
}

export function pipedDownloads(text: string): (Span & { host: string })[] {
  return Array.from(text.matchAll(PIPED_DOWNLOAD)).flatMap(({ 0: whole, 1: piped, 2: nested, index }) => {
    const host = hostIn(piped ?? nested ?? '');
    return host ? { host, start: index, end: index + whole.length } : [];
  });
}

/** For instructions, and for code that cannot be followed. */
export function pipedDownloadsIn(source: Source): Ability[] {
  return pipedDownloads(source.text).map(({ host, start }) =>
    abilityAt(source, start, {
      kind: 'downloads-and-runs',
      detail: `Its text has a command that downloads code from ${host} and runs it.`,
    }),
  );
}
