import { locate } from '../base/text';
import { isExample, isLockFile, isProse, isSecretFile, isTest } from './files/kinds';
import {
  ANY_TOKEN,
  AUTHORIZATION,
  looksRandom,
  NAMED_VALUE,
  PRIVATE_KEY,
  TOKENS,
  URL_PASSWORD,
} from './secrets/shapes';

export interface Secret {
  readonly line: number;
  readonly kind: string;
}

interface Found {
  readonly index: number;
  readonly kind: string;
}

const ALLOWED = /tackle:allow-secret|gitleaks:allow|pragma: allowlist secret/;
const MADE_UP =
  /(?:^|[-_])test[-_]|example|sample|dummy|fake|placeholder|redacted|change[-_]?(?:me|this|it)|your[-_]|not[-_]?(?:a[-_]?)?real|x{5}|(.)\1{7}/i;
const WEAK =
  /test|mock|passw|secret|token|insecure|abc123|12345|qwerty|hunter2|^(?:admin|root|guest|postgres|mysql|user|pass)\d*$/i;
/** A template, a variable, a path, an address, a pattern, or the hash of a password. */
const NOT_A_VALUE =
  /\s|\$[{(]|^[$%@<[{(~!*#]|\{\w*\}|\{\{|#\{|%[sdv(]|\.\.\.|…|\*\*|:\/\/|^\.{0,2}\/|\\[dws]|^(?:sha\d+|pbkdf2\w*|arn|ENC|encrypted|vault)[-:$[(]|^0x|^pk_|^\^?v?\d+\.\d+/;
/** `SECRET_KEY` holds a secret; `SECRET_NAME` and `passwordHash` do not. */
const STILL_SECRET = /^s?(?:[-_]?(?:access|key|base|value|secret|token|string|prod|production|live|\d+))*$/i;
const SETTINGS_FILE =
  /\.(?:ya?ml|toml|ini|cfg|conf|properties|sh|bash|zsh)$|(?:^|\/)(?:Dockerfile|Makefile)[^/]*$/i;
const TEMPLATE_FILE = /[._-](?:example|sample|template|dist|test)(?:\.\w+)?$/i;
const LOCAL_HOST = /^(?:[\w-]*|127\.[\d.]+|0\.0\.0\.0|.*\.(?:test|local|invalid)|(?:.*\.)?example\.\w+)$/i;

/** The lines that hold a secret. A finding can stop a commit, so doubtful cases are left out. */
export function secretsIn(path: string, text: string): Secret[] {
  if (isLockFile(path)) return [];
  // Tests and examples are full of made-up passwords and throwaway keys, but an issued token is real anywhere.
  const isPretend = isTest(path) || isExample(path) || TEMPLATE_FILE.test(path);
  const found = [
    ...issuedTokens(text),
    ...(isTest(path) ? [] : privateKeys(text)),
    ...(isPretend || isProse(path) ? [] : [...namedValues(path, text), ...credentials(text)]),
  ];
  if (found.length === 0) return [];
  const [source, lines] = [{ path, text }, text.split('\n')];
  const kinds = new Map(found.toReversed().map(({ index, kind }) => [locate(source, index).line, kind]));
  return Array.from(kinds, ([line, kind]) => ({ line, kind }))
    .filter(({ line }) => !ALLOWED.test(lines[line - 1] ?? ''))
    .sort((a, b) => a.line - b.line);
}

function* issuedTokens(text: string): Generator<Found> {
  for (const { 0: token, index } of text.matchAll(ANY_TOKEN)) {
    const [kind] = Object.entries(TOKENS).find(([, shape]) => token.search(shape) === 0) ?? [];
    if (kind && !isMadeUp(token)) yield { index, kind };
  }
}

/** Code that only names the header holds no key. */
function* privateKeys(text: string): Generator<Found> {
  for (const { index } of text.matchAll(PRIVATE_KEY)) {
    const [body] = /[A-Za-z\d+/]{40,}/.exec(text.slice(index, index + 300)) ?? [];
    if (body && !/example|x{8}/i.test(body)) yield { index, kind: 'private key' };
  }
}

function* namedValues(path: string, text: string): Generator<Found> {
  const takesBareValues = isSecretFile(path) || SETTINGS_FILE.test(path);
  for (const { index, groups: { name = '', rest = '', quoted, bare } = {} } of text.matchAll(NAMED_VALUE)) {
    const value = quoted ?? (takesBareValues ? bare : undefined);
    if (!value || !STILL_SECRET.test(rest) || !isRealValue(value)) continue;
    if (/^(?:pass|pwd)/i.test(name)) {
      if (isPassword(value)) yield { index, kind: 'password' };
    } else if (isKey(value) || (!/token/i.test(name) && value.length >= 12 && isPassword(value))) {
      yield { index, kind: 'key or token' };
    }
  }
}

function* credentials(text: string): Generator<Found> {
  for (const { index, groups: { user, value = '', host = '' } = {} } of text.matchAll(URL_PASSWORD)) {
    if (value !== user && !LOCAL_HOST.test(host) && isRealValue(value) && isPassword(value))
      yield { index, kind: 'password in a URL' };
  }
  for (const { index, groups: { value = '' } = {} } of text.matchAll(AUTHORIZATION)) {
    if (value.length >= 32 && isRealValue(value) && isKey(value)) yield { index, kind: 'key or token' };
  }
}

function isRealValue(value: string): boolean {
  return (
    !NOT_A_VALUE.test(value) &&
    !isMadeUp(value) &&
    (!WEAK.test(value) || (looksRandom(value) && value.length >= 32))
  );
}

function isMadeUp(value: string): boolean {
  return (
    MADE_UP.test(value) ||
    /abcdefg|1234567/i.test(value) ||
    new Set(value).size < Math.min(10, value.length / 2)
  );
}

function isKey(value: string): boolean {
  return value.length >= 16 && (looksRandom(value) || /^[\da-f-]{32,}$/i.test(value));
}

/** Letters with digits, and not a name such as `auth.v2.label` or `user_pin_1`. */
function isPassword(value: string): boolean {
  const isName =
    /^[a-z]+\d*(?:[._:/-][a-z]*\d*)+$|^[A-Z]+\d*(?:_[A-Z]*\d*)+$|^[a-z]+(?:[A-Z][a-z]+)+\d$/.test(value);
  return isKey(value) || (value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value) && !isName);
}
