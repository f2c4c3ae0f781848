import { clip, oneLine, type Span } from '../text';
import { findSecrets, issuedTokens } from './find';

const REDACTED = '[redacted]';
/** It is no word, and code still parses with it in any place. */
const MASK = '___';
/** A key in hexadecimal cannot be told from a hash, and nobody searches for either. */
const OPAQUE = /\b[\da-fA-F]{32,}\b|\b(?:base64,|sha\d{3}-)[\w+/]{20,}/g;

// The detector is loaded on first use. Most of what a hook logs has nothing that it could go by, and need not wait for it.
const MAY_HOLD_A_TOKEN = /(?:[A-Z\d][a-z_+/-]{0,12}){4}|[a-z]{16}/;
const MAY_NAME_A_SECRET =
  /pass|pw|psk|sql[pl]|pdp |rman |oracle|:[^\s:]*@|sec[ru]|token|key|auth|cred|salt|cookie|login|connection|user\b|identified|bearer|basic|sudo|:\/\/|[?&;][\w-]{3,19}=|[^\s!-~…]| -[apuw] ?[^\s…]/i;

/** Hides whatever may be a secret in free text. */
export function redact(text: string): string {
  if (!MAY_HOLD_A_TOKEN.test(text) && !MAY_NAME_A_SECRET.test(text)) return text;
  return replaceSpans(text, findSecrets(text), () => REDACTED);
}

/** Joining lines can bring a name and its value together, and half a token matches nothing, so the cut comes last. */
export function redactedLine(text: string, length: number): string {
  const redacted = redact(text);
  const line = oneLine(redacted);
  return clip(line === redacted ? line : redact(line), length);
}

/** Hides only issued tokens. For names that must otherwise stay exact, such as a file's. */
export function redactTokens(text: string): string {
  return MAY_HOLD_A_TOKEN.test(text) ? replaceSpans(text, issuedTokens(text), () => REDACTED) : text;
}

/** A file less whatever may be a secret. Its lines and quotes stay in place, so code still parses. */
export function maskSecrets(text: string, path: string): string {
  return replaceSpans(text, findSecrets(text, { path }), (secret) =>
    secret.replace(/(?:\\.|[^\s"'`]){1,10000}/g, (word) => (/^[+,.\\]$/.test(word) ? word : MASK)),
  ).replace(OPAQUE, MASK);
}

function replaceSpans(text: string, spans: Iterable<Span>, replace: (secret: string) => string): string {
  let [result, done] = ['', 0];
  for (const { start, end } of spans) {
    result += text.slice(done, start) + replace(text.slice(start, end));
    done = end;
  }
  return result + text.slice(done);
}
