// The model-labelled samples, one a line: `@ path`, a tab, and the text. With no path it is free text, such as a
// prompt, and with no text the file's name is the sample. «…» marks the secret, and ⏎ a line's end.
// ‹a32› stands for 32 random characters of alphabet `a`, so that no scanner finds a secret in this repository.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const [DIGITS, SMALL] = ['0123456789', 'abcdefghijklmnopqrstuvwxyz'];
const LETTERS = SMALL + SMALL.toUpperCase();
const ALPHABETS = {
  a: LETTERS + DIGITS,
  b: `${LETTERS}${DIGITS}+/`,
  d: DIGITS,
  h: `${DIGITS}abcdef`,
  l: LETTERS,
  p: `${LETTERS}${DIGITS}!#%*-_@`,
  s: `${SMALL}${DIGITS}!@#$%^&*(-_=+)`,
  u: SMALL.toUpperCase() + DIGITS,
  w: SMALL + DIGITS,
};

const bytes = (seed, length) => createHash('shake256', { outputLength: length }).update(seed).digest();

function generated(code, seed) {
  const part = (each) => generated(each, seed + each);
  if (code === '') return '';
  if (code === 'uuid') return `${part('h8')}-${part('h4')}-4${part('h3')}-a${part('h03')}-${part('h12')}`;
  if (code === 'basic') return btoa(`deploy:${part('a13')}`);
  if (code === 'jwt')
    return [JSON.stringify({ alg: 'HS256' }), JSON.stringify({ sub: part('d6') }), bytes(seed, 32)]
      .map((each) => Buffer.from(each).toString('base64url'))
      .join('.');
  const alphabet = ALPHABETS[code[0]];
  return Array.from(bytes(seed, Number(code.slice(1))), (byte) => alphabet[byte % alphabet.length]).join('');
}

/** `{ path, text, secret }`, where `secret` is the marked span. */
export function sampleOf(line) {
  const [place, template] = line.split('\t');
  const marked = template
    ?.replaceAll('⏎', '\n')
    .replace(/‹(\w*)›/g, (_, code, index) => generated(code, index + line));
  return {
    path: place.slice(2) || undefined,
    text: marked?.replace(/[«»]/g, ''),
    secret: marked?.includes('«') ? { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 } : undefined,
  };
}

/** `list` is `secrets` or `near-misses`, and `set` is `tuning` or `held-out`. Never tune on the second. */
export function samples(list, set) {
  return readFileSync(new URL(`${set}/${list}.txt`, import.meta.url), 'utf8')
    .trimEnd()
    .split(/\r?\n/)
    .map(sampleOf);
}
