// Whether a value is a real secret, or only stands in for one.
import { looksRandom } from './shapes';

const MADE_UP =
  /(?:^|[-_])test[-_]|example|sample|dummy|fake|placeholder|redacted|change[-_]?(?:me|this|it)|your[-_]|not[-_]?(?:a[-_]?)?real|x{5}|(.)\1{7}/i;
const WEAK =
  /test|mock|passw|secret|token|insecure|abc123|12345|qwerty|hunter2|^(?:admin|root|guest|postgres|mysql|user|pass)\d*$/i;
/** A template, a variable, a path, an address, a pattern, or the hash of a password. */
const NOT_A_VALUE =
  /\s|\$[{(]|^[$%@<[{(~!*#]|\{\w*\}|\{\{|#\{|%[sdv(]|\.\.\.|…|\*\*|:\/\/|^\.{0,2}\/|\\[dws]|^(?:sha\d+|pbkdf2\w*|arn|ENC|encrypted|vault)[-:$[(]|^0x|^pk_|^\^?v?\d+\.\d+/;

export function isRealValue(value: string): boolean {
  return (
    !NOT_A_VALUE.test(value) &&
    !isMadeUp(value) &&
    !isSequence(value) &&
    (!WEAK.test(value) || (looksRandom(value) && value.length >= 32))
  );
}

export function isMadeUp(value: string): boolean {
  return MADE_UP.test(value) || new Set(value).size < Math.min(10, value.length / 2);
}

export function isKey(value: string): boolean {
  return value.length >= 16 && (looksRandom(value) || /^[\da-f-]{32,}$/i.test(value));
}

/** Letters with digits, and not a name such as `auth.v2.label` or `user_pin_1`. */
export function isPassword(value: string): boolean {
  const isName =
    /^[a-z]+\d*(?:[._:/-][a-z]*\d*)+$|^[A-Z]+\d*(?:_[A-Z]*\d*)+$|^[a-z]+(?:[A-Z][a-z]+)+\d$/.test(value);
  return isKey(value) || (value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value) && !isName);
}

/** Typed along the alphabet or the digits. */
export function isSequence(value: string): boolean {
  return /abcdefg|1234567/i.test(value);
}
