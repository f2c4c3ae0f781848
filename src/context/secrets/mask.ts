import { redactTokens, REDACTED } from '../../base/redact';
import { ANY_TOKEN } from '../../base/tokens';
import { languageOf } from '../files/kinds';
import {
  AUTHORIZATION,
  CONNECTION_PASSWORD,
  looksRandom,
  NAMED_VALUE,
  PRIVATE_KEY,
  SPELLED_VALUES,
  URL_PASSWORD,
} from './shapes';

/** It is no word, and code still parses with it in any place. */
const MASK = '___';
const KEY_BLOCK = new RegExp(
  `(${PRIVATE_KEY.source})((?:\\\\[nr]|[^A-Za-z\\d-]){0,80}(?:Proc-Type|[A-Za-z\\d+/]{20})(?:(?!-----)[^]){0,10000})`,
  'g',
);
const LONG_RUN = /(?<![\w+/-])[\w+/-]{20,}/g;
/** In YAML, the indented lines under `password: |`. */
const BLOCK_VALUE =
  /^( *)[\w.-]{0,60}(?:password|secret|token|key)["']?: [|>][+-]?(?<value>(?:\n\1 .*){1,200})/dgim;
const IN_COMMENT = /(?:\/\/|#|^\s*\*|\/\*)[^\n]*$/;

/** The same lines, less whatever may be a secret. It errs towards hiding: a hidden word is only not found. */
export function withoutSecrets(path: string, text: string): string {
  const blocks = /\.ya?ml$/i.test(path) ? withoutValues(text, BLOCK_VALUE) : text;
  return [URL_PASSWORD, CONNECTION_PASSWORD, AUTHORIZATION, ...SPELLED_VALUES]
    .reduce(withoutValues, withoutNamedValues(blocks, languageOf(path) !== undefined))
    .replace(
      KEY_BLOCK,
      (_, header: string, key: string) => header + key.replace(/(?<!\\)[A-Za-z\d][\w+/=]*/g, MASK),
    )
    .replace(ANY_TOKEN, MASK)
    .replace(LONG_RUN, (run) => (isOpaque(run) ? MASK : run));
}

function isOpaque(run: string): boolean {
  return (
    /\d/.test(run) && (looksRandom(run) || /[\da-f]{20}/i.test(run) || redactTokens(run).includes(REDACTED))
  );
}

function withoutValues(text: string, shape: RegExp): string {
  return without(
    text,
    Array.from(text.matchAll(shape), ({ indices }) => indices?.groups?.value),
  );
}

function withoutNamedValues(text: string, isCode: boolean): string {
  const spans = Array.from(text.matchAll(NAMED_VALUE), ({ index, groups, indices }) => {
    // In code, what has no quotes is an expression or a type.
    const isValue = !groups?.bare || !isCode || IN_COMMENT.test(text.slice(Math.max(0, index - 200), index));
    return isValue ? (indices?.groups?.quoted ?? indices?.groups?.bare) : undefined;
  });
  return without(text, spans);
}

function without(text: string, spans: readonly (readonly [number, number] | undefined)[]): string {
  let [result, end] = ['', 0];
  for (const span of spans) {
    if (!span || span[0] < end) continue;
    result += text.slice(end, span[0]) + text.slice(...span).replace(/.+/g, MASK);
    end = span[1];
  }
  return result + text.slice(end);
}
