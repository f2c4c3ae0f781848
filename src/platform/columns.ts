import { stringWidth } from './unicode-width';

/** How many columns of a terminal a text takes: two for 字 or an emoji, none for a combining accent. */
export function widthOf(text: string): number {
  return /[^ -~\xc0-\u017f—…→›└]/.test(text) ? stringWidth(text) : text.length;
}

export function padToWidth(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}
