import { parse } from 'yaml';
import type { Fields } from '../platform/unknown';

/** A file with frontmatter that every host reads alike. Keys without a value are left out. */
export function markdown(fields: Fields, body: string): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `${inline(key)}: ${inline(value)}`,
  );
  return ['---', ...lines, '---', '', body, ''].join('\n');
}

function inline(value: unknown): string {
  const text = typeof value === 'string' ? value : '';
  const isPlain = /^\p{L}[\p{L}\p{N} ,.'()/_-]*$/u.test(text) && !text.includes('---');
  if (isPlain && parse(text, { version: '1.1' }) === text) return text;
  // A host may end the frontmatter at three dashes even in quotes, and YAML bans characters that JSON allows.
  return JSON.stringify(value).replace(
    /(?<=--)-|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
