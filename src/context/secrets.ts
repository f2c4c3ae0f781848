import { locate } from '../base/text';
import { ANY_TOKEN, TOKENS } from '../base/tokens';
import { isExample, isLockFile, isProse, isSecretFile, isTest } from './files/kinds';
import {
  AUTHORIZATION,
  CONNECTION_PASSWORD,
  NAMED_VALUE,
  PRIVATE_KEY,
  SPELLED_VALUES,
  URL_PASSWORD,
} from './secrets/shapes';
import { isKey, isMadeUp, isPassword, isRealValue, isSequence } from './secrets/values';

export interface Secret {
  readonly line: number;
  readonly kind: string;
}

interface Found {
  readonly index: number;
  readonly kind: string;
}

const ALLOWED = /tackle:allow-secret|gitleaks:allow|pragma: allowlist secret/;
/** `SECRET_KEY` holds a secret; `SECRET_NAME` and `passwordHash` do not. */
const STILL_SECRET = /^s?(?:[-_]?(?:access|key|base|value|secret|token|string|prod|production|live|\d+))*$/i;
const VARIABLE = /^(?:export )?(\w{0,60}(?:KEY|SECRET|PASSWORD))=["']?([^\s"']+)/gm;
const SETTINGS_FILE =
  /\.(?:ya?ml|toml|ini|cfg|conf|properties|sh|bash|zsh)$|(?:^|\/)(?:Dockerfile|Makefile)[^/]*$/i;
const TEMPLATE_FILE = /[._-](?:example|sample|template|dist|test)(?:\.\w+)?$/i;
const LOCAL_HOST = /^(?:[\w-]*|127\.[\d.]+|0\.0\.0\.0|.*\.(?:test|local|invalid)|(?:.*\.)?example\.\w+)$/i;

/** The lines that hold a secret. A finding can stop a commit, so doubtful cases are left out. */
export function secretsIn(path: string, text: string): Secret[] {
  if (isLockFile(path)) return [];
  // Tests and examples are full of made-up passwords and throwaway keys, but an issued token is real anywhere.
  const isPretend = isTest(path) || isExample(path) || TEMPLATE_FILE.test(path) || isProse(path);
  const found = [
    ...issuedTokens(text, isPretend),
    ...(isTest(path) ? [] : privateKeys(text)),
    ...(isPretend ? [] : [...namedValues(path, text), ...credentials(text), ...variables(path, text)]),
  ];
  if (found.length === 0) return [];
  const [source, lines] = [{ path, text }, text.split('\n')];
  const kinds = new Map(found.toReversed().map(({ index, kind }) => [locate(source, index).line, kind]));
  return Array.from(kinds, ([line, kind]) => ({ line, kind }))
    .filter(({ line }) => !ALLOWED.test(lines[line - 1] ?? ''))
    .sort((a, b) => a.line - b.line);
}

/** The same for a task's text. Unlike other prose, what is pasted there is likely to be real. */
export function secretsInTask(text: string): Secret[] {
  return secretsIn('task.conf', text.replace(/[,.;)](?=\s|$)/g, ' '));
}

function* issuedTokens(text: string, isPretend: boolean): Generator<Found> {
  for (const { 0: token, index } of text.matchAll(ANY_TOKEN)) {
    const [kind] = Object.entries(TOKENS).find(([, shape]) => token.search(shape) === 0) ?? [];
    if (kind && !isMadeUp(token) && !(isPretend && isSequence(token))) yield { index, kind };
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
    if (value && STILL_SECRET.test(rest)) yield* judged(index, name, value);
  }
  for (const { index, groups: { name = '', value = '' } = {} } of SPELLED_VALUES.flatMap((shape) => [
    ...text.matchAll(shape),
  ]))
    yield* judged(index, name, value);
}

function* judged(index: number, name: string, value: string): Generator<Found> {
  if (!isRealValue(value)) return;
  if (/^(?:pass|pwd)/i.test(name)) {
    if (isPassword(value)) yield { index, kind: 'password' };
  } else if (isKey(value) || (!/token/i.test(name) && value.length >= 12 && isPassword(value))) {
    yield { index, kind: 'key or token' };
  }
}

/** A `.env` file is where secrets go, so there a plainer name or value is enough. */
function* variables(path: string, text: string): Generator<Found> {
  if (!/(?:^|\/)\.env[^/]*$|\.env$/.test(path)) return;
  for (const { 1: name = '', 2: value = '', index } of text.matchAll(VARIABLE)) {
    const isSecret = name.endsWith('KEY') ? isKey(value) : value.length >= 10;
    if (isSecret && !/PUBLI|ANON/.test(name) && isRealValue(value)) yield { index, kind: 'password or key' };
  }
}

function* credentials(text: string): Generator<Found> {
  for (const { index, groups: { user, value = '', host = '' } = {} } of text.matchAll(URL_PASSWORD)) {
    if (value !== user && !LOCAL_HOST.test(host) && isRealValue(value) && isPassword(value))
      yield { index, kind: 'password in a URL' };
  }
  for (const { index, groups: { value = '' } = {} } of text.matchAll(CONNECTION_PASSWORD)) {
    const server = /(?:server|host|source)=(?:tcp:)?([\w.-]*)/i.exec(
      text.slice(Math.max(0, index - 300), index),
    );
    if (!(server && LOCAL_HOST.test(server[1] ?? ''))) yield* judged(index, 'password', value);
  }
  for (const { index, groups: { value = '' } = {} } of text.matchAll(AUTHORIZATION)) {
    if (value.length >= 32 && isRealValue(value) && isKey(value)) yield { index, kind: 'key or token' };
  }
}
