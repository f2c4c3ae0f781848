// Reads the value that stands where a secret belongs, and judges whether it is one.
import type { Span } from '../text';
import { snakeCase, type SecretRole } from './names';
import { looksRandom, shareOfWords } from './random';
import type { Confidence, Secret } from './secret';

/** After a name in `prose` there mostly comes another word. A `variable` is set as in a `.env` file. */
export type SecretContext = 'prose' | 'literal' | 'variable';

export interface CandidateValue extends Span {
  readonly text: string;
  readonly isQuoted: boolean;
}

/** A quote before `+` or `,` ends a string, as in `"password=" + value`. */
const QUOTED =
  /([bruN@]?(\\?["'`]))(?! [+,.%]|[+,.;)\]}](?![\w!#%*@-]{7,200}\2))((?:(?!\2)(?:\\.|[^\\\n])){1,10000})\2/y;
/** It ends before the next parameter of a URL or a connection string. */
const BARE = /(?:(?![;&,][\w .-]{1,30}=|\\[nr"]|<\/)[^\s"'`\u3000-\u9fff\uff00-\uffef]){1,10000}/y;

const PLACEHOLDER =
  /example|placeholder|redacted|(?<![a-z])(?:my)?(?:sample|dummy|fake|change_?(?:me|this|it)|replace_?(?:me|with)|your_|not_?(?:a_?)?real)|x{5}|(.)\1{7}/;
/** A variable, a template, a path, an address, a pattern, a version, two ports, or the hash of a password. */
const REFERENCE =
  /^\$(?:[A-Z_\d]+|[A-Za-z_]+\d?)(?![A-Za-z\d!#%*])|\$\{|\$\(\w+[ )]|^\$\(|\{\w*\}|\{\{|#\{|^%(?:\w+%|\(\w+\))|%[sdv]\b|^[<[{(].*[>\]})]$|^[<[{(]\w*$|^[*&!:@][a-z_]+$|\.[a-z]{1,4}:\d|\.\.\.|…|\*\*\*|:\/\/|^(?:~|\.\.?)\/|^\/[a-z^(][^+]*\/|^[A-Z]:\\|\\[dws]|\[a-z|^(?:sha\d+|pbkdf2\w*|arn|ENC|encrypted|vault)[-:$[(]|^\$(?:\d\w?|argon2\w+|apr1)\$|^0x|^pk_|^[\^~]?v?\d+\.\d+|^\d+:\d+$|^[\w.-]+@[a-z][\w-]*\.[a-z]{2,3}$/;
/** Code, where it has no quotes: a member, a call, an index or a type. */
const EXPRESSION = /^[&*!]?[A-Za-z_$]+\d?(?:(?:\??\.|::|->)[a-z_$A-Z][\w$]*)*(?:[([<]|$(?<=[.:>][\w$]+))/;
/** This and `PLACEHOLDER` go by words, in snake case: there is no "test" in `Latest`. */
const WEAK =
  /(?<![a-z])(?:my|super|top)?(?:test(?:ing)?|mock|secret|token|insecure){1,2}(?:pass|key|user)?(?![a-z])|passw|abc123|12345|qwerty|hunter2|^(?:admin|root|guest|user|pass)\d*$/;
/** The trade's words that have digits in them: `2FA`, `min8chars`, `sha256`. */
const TERM =
  /^(?:min|max|len|v|rfc|sha|md|aes|rsa|hs|rs|utf|base|oauth|argon|pbkdf|bcrypt|http|tls|u?int|pkcs|x|s|i)?\d+[a-z]{0,10}$|^[a-z]\d\d?[a-z]$|^utf8mb\d$/i;
/** An identifier in any of the usual styles: `redis7-auth`, `T_TAG_2`, `rotateKeyV2`. */
const IDENTIFIER = /^[a-z]+\d*(?:[._:/-][a-z]*\d*)+$|^[A-Z]+\d*(?:_[A-Z]*\d*)+$|^[a-z]+(?:[A-Z][a-z]+)+V?\d$/;
/** What a setting or a form says about a secret. */
const LABEL =
  /passw|secret|token|credential|(?:\b|_|api)(?:pass|key|auth)|[:?]$|^[A-Z]+(?:_[A-Z\d]+)+$|^(?:true|false|yes|no|on|off|null|nil|none|undefined|str|string|text|bool|boolean|any|flag|option|required|optional|hidden|empty|unset|missing|include|omit|inherit|same-origin|read|write|bearer|basic)$/;
/** Sentences are full of these, and passphrases are not. */
export const FUNCTION_WORD =
  /^(?:an?|the|and|or|but|so|if|as|at|by|for|from|in|of|on|to|with|is|are|be|not?|must|should|you|now|then|please)$/i;

export function valueAt(text: string, index: number): CandidateValue | undefined {
  QUOTED.lastIndex = BARE.lastIndex = index;
  const [, opening = '', , quoted] = QUOTED.exec(text) ?? [];
  const value = quoted ?? BARE.exec(text)?.[0].replace(/[,.;)\]}]{1,3}$/, '');
  const start = index + opening.length;
  return value ? { start, end: start + value.length, text: value, isQuoted: opening !== '' } : undefined;
}

/** A value whose ends are known, as if it stood in quotes. */
export function valueOf(text: string, start: number): CandidateValue {
  return { start, end: start + text.length, text, isQuoted: true };
}

/** The secret that a value is, as a list of one or none. */
export function judged(
  value: CandidateValue | undefined,
  role: SecretRole,
  setting: SecretContext,
  anchor?: number,
): Secret[] {
  const confidence = value && confidenceIn(value, role, setting);
  if (!confidence) return [];
  const kind = role === 'password' ? role : 'key or token';
  return [{ start: value.start, end: value.end, kind, confidence, anchor }];
}

function confidenceIn(
  { text: whole, isQuoted }: CandidateValue,
  role: SecretRole,
  setting: SecretContext,
): Confidence | undefined {
  const text = whole.slice(0, 200);
  if (text.length < 4 || REFERENCE.test(text) || isPlaceholder(text)) return undefined;
  const isElaborate = text.length >= (/[!@#$%^&*]/.test(text) ? 12 : 32);
  const isWeak =
    isSequence(text) || new Set(text).size < 5 || (isElaborate ? /(?:^|_)test_/ : WEAK).test(snakeCase(text));
  if (isKey(text) && (isQuoted || !/^[a-z]{3,}[.(][a-z]{3}/i.test(text))) return isWeak ? 'low' : 'medium';
  if (role === 'key' || (!isQuoted && EXPRESSION.test(text))) return undefined;

  const pieces = text.replace(/[!?]$/, '').split(/[\s._:/,()<>=+-]+/);
  const isPassphrase = role === 'password' && /^(?:[a-z]{3,}[-.]){2,}\d+$/i.test(text);
  const isName = IDENTIFIER.test(text);
  const isWords = pieces.every(isWord) || (isName && role !== 'password' && shareOfWords(text) > 0.6);
  if (!isPassphrase && (/\s/.test(text) || isWords)) {
    const isScrambled = role === 'password' && pieces.some((piece) => /\d/.test(piece) && !isWord(piece));
    const isSentence =
      /^\p{Lu}\S* /u.test(text) &&
      (role !== 'password' || /[^ -~]|\.$/.test(text) || pieces.some((piece) => FUNCTION_WORD.test(piece)));
    const isLabel = [text, text.toLowerCase(), snakeCase(text)].some((each) => LABEL.test(each));
    if (
      role === 'token' ||
      setting === 'prose' ||
      isLabel ||
      (!isScrambled && (isSentence || pieces.some(isTerm)))
    )
      return undefined;
    const isLikely =
      setting === 'variable' || isScrambled || (role === 'password' && /[a-z] \d+\W?$/.test(text));
    return isLikely && text.length >= 10 && !isWeak ? 'medium' : 'low';
  }
  if (!/[a-z\d].*[a-z\d]/i.test(text)) return undefined;
  const isLongEnough = text.length >= { password: 8, secret: 12, token: 20 }[role];
  // In a sentence, `iPhone15` is as likely as `Summer2024`.
  const isProduct = setting === 'prose' && /^[a-z]?[A-Z]?[a-z]+\d{1,2}$/.test(text);
  const isMixed =
    /\d/.test(text) || isJumbled(text) || (role === 'password' && /[a-z][!@#$%^&*]\w/i.test(text));
  if (setting === 'prose' && (!isMixed || text.length < 6)) return undefined;
  return isLongEnough && isMixed && !isWeak && !isProduct && (isPassphrase || !isName) ? 'medium' : 'low';
}

function isWord(piece: string): boolean {
  return /^\d*$/.test(piece) || isTerm(piece) || (!/[!-@[-`{-~]/.test(piece) && !isJumbled(piece));
}

/** Random letters, as opposed to `camelCase`. */
function isJumbled(text: string): boolean {
  return text.length >= 8 && (text.match(/[a-z][A-Z]/g)?.length ?? 0) >= 2 && shareOfWords(text) < 0.5;
}

function isTerm(piece: string): boolean {
  return (
    TERM.test(piece) && /[a-z]/i.test(piece) && !/[a-z][A-Z]|[A-Z]{2}[a-z]/.test(piece.replace(/^\D+/, ''))
  );
}

function isKey(text: string): boolean {
  return text.length >= 16 && !/\s/.test(text) && (looksRandom(text) || /^[\da-f-]{32,}$/i.test(text));
}

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(snakeCase(text));
}

/** Typed along the alphabet or the digits. */
export function isSequence(text: string): boolean {
  return /abcdefg|1234567/i.test(text);
}
