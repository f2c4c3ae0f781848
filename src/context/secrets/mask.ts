import { redactTokens, REDACTED } from '../../base/redact';
import { languageOf } from '../files/kinds';
import { ANY_TOKEN, AUTHORIZATION, looksRandom, NAMED_VALUE, PRIVATE_KEY, URL_PASSWORD } from './shapes';

/** It is no word, and code still parses with it in any place. */
const MASK = '___';
const KEY_BLOCK = new RegExp(
  `(${PRIVATE_KEY.source})((?:\\\\[nr]|[^A-Za-z\\d-]){0,80}(?:Proc-Type|[A-Za-z\\d+/]{20})(?:(?!-----)[^]){0,10000})`,
  'g',
);
const LONG_RUN = /(?<![\w+/-])[\w+/-]{20,}/g;
const XML_VALUE = /(<[\w.-]{0,30}(?:password|secret|token|apikey)>)[^<{\n]{1,2000}(?=<\/)/gi;
const IN_COMMENT = /(?:\/\/|#|^\s*\*|\/\*)[^\n]*$/;

/** The same lines, less whatever may be a secret. It errs towards hiding: a hidden word is only not found. */
export function withoutSecrets(path: string, text: string): string {
  const isCode = languageOf(path) !== undefined;
  const hideValue = (match: string, ...rest: unknown[]): string => {
    const { value } = rest.at(-1) as { value: string };
    return match.replaceAll(value, MASK);
  };
  return withoutNamedValues(text, isCode)
    .replace(
      KEY_BLOCK,
      (_, header: string, key: string) => header + key.replace(/(?<!\\)[A-Za-z\d][\w+/=]*/g, MASK),
    )
    .replace(ANY_TOKEN, MASK)
    .replace(URL_PASSWORD, hideValue)
    .replace(AUTHORIZATION, hideValue)
    .replace(XML_VALUE, `$1${MASK}`)
    .replace(LONG_RUN, (run) => (isOpaque(run) ? MASK : run));
}

function isOpaque(run: string): boolean {
  return (
    /\d/.test(run) && (looksRandom(run) || /[\da-f]{20}/i.test(run) || redactTokens(run).includes(REDACTED))
  );
}

function withoutNamedValues(text: string, isCode: boolean): string {
  let [result, end] = ['', 0];
  for (const { index, groups, indices } of text.matchAll(NAMED_VALUE)) {
    // In code, what has no quotes is an expression or a type.
    const isValue = !groups?.bare || !isCode || IN_COMMENT.test(text.slice(Math.max(0, index - 200), index));
    const span = indices?.groups?.quoted ?? indices?.groups?.bare;
    if (!span || !isValue || span[0] < end) continue;
    result += text.slice(end, span[0]) + MASK;
    end = span[1];
  }
  return result + text.slice(end);
}
