import { stringWidth } from './unicode-width';

/** Common characters that stand alone, and spare the library's slow start. */
const NOT_NARROW = /[^ -~\xb0-\u017f\u0410-\u044f\u2010-\u2026\u2190-\u2194›≤≥└]/g;
const WIDE = /^[\u3001\u3002\u3008-\u3011\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff5e]$/;

/** How many columns of a terminal a text takes: two for 字 or an emoji, none for a combining accent. */
export function widthOf(text: string): number {
  const others = text.match(NOT_NARROW) ?? [];
  return others.every((each) => WIDE.test(each)) ? text.length + others.length : stringWidth(text);
}

export function padToWidth(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}
