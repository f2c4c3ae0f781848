// Values given to a name that promises a secret, in code, settings, commands and sentences.
import { roleOf, type SecretRole } from './names';
import { isMadeOfWords } from './random';
import type { Secret } from './secret';
import { FUNCTION_WORD, judged, valueAt, type SecretContext, type CandidateValue } from './values';
import { doubted, isLocalConnection } from './web';

const CODE_FILE =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|cs|[ch](?:pp|xx)?|cc|hh|rb|rake|php|swift|dart|lua)$/i;

/** "Pass it on", and a test's result. */
const VERB = /^(?:PASS: |(?:PASS|[Pp]ass) (?![ =:|?]|is ))/;
/** A word before the name that makes it a feature's, as in "Forgot password", or an ordinary noun, as in "first pass". */
const TOPIC =
  /\b(?:(?:forgot(?:ten)?|reset|change|update|edit|show|hide|confirm|save|remember|wrong|invalid|expired|weak|empty) \w+|\w+ pass)$/i;

/** What may stand between a name and its value. */
const LINKS = {
  /** `= `, `: `, `:= ` or `=> `, after the name's closing quote or its type, if any. */
  assigned:
    /[\\"'\]*]{0,3}(?: ?: ?[\w&'<>[\]]{1,20}(?: str)?(?= ?= ?["'`])| string)?[ \t]{0,40}(?::=|=>|[=:：](?!:)=?=?)(?:\r?\n(?:[ \t]{1,40}(?=["'`])|[ \t]{0,40}(?=[^\s:=]{1,200}$))|\*{0,2}[ \t]{1,40})?(?:(?:\[\]byte|\w{0,20}\.(?:from|encode))\((?=["'])|(?:Bearer|Basic|Token) )?/,
  /** `env.NAME || `, `getenv('NAME', `, `setPassword(`, XML's two ways, and a container's `env`. */
  paired:
    /["'\])]{0,2} (?:\|\||\?\?|or) (?=["'`])|["'], ?(?<=(?:get|env|fetch|property|define|set|put|header)\( ?["'][\w.-]{1,60}["'], ?)(?=["'])|\((?<=\b(?:set|with)\w{1,30}\()(?=["'])|>(?<=<[\w.:-]{1,60}>)(?=[^<\n]{1,2000}<\/)|" value=|["']?,?(?: {1,40}#.{0,100}(?=\r?\n))?\s{1,40}"?value"?: /,
  option: / (?<=(?:\s--?|^ENV |\bset |^(?=requirepass|masterauth))[\w./:-]{1,60} )(?!-)/,
  said: /(?: (?:for|of|on|in)(?: \S{1,40}){1,4}?)? (?:is|was|to|are)(?: now)?:? |'s | {1,40}\| {1,40}|(?: (?:for|of)(?: \S{1,40}){1,3}?:)? /,
};
const NAME = new RegExp(
  String.raw`(?:pass|pw|psk|secret|token|key|auth|cred|salt|密码|пароль)[\w-]{0,30}(?![\w-])(?=${Object.values(
    LINKS,
  )
    .map(({ source }) => `(${source})`)
    .join('|')})`,
  'gim',
);

export function* namedValues(text: string, path?: string): Generator<Secret> {
  const isCode = CODE_FILE.test(path ?? '');
  let done = 0;
  for (const { 0: ending, 1: assigned, 2: paired, 3: option, 4: said, index } of text.matchAll(NAME)) {
    if (index < done) continue;
    const head = text.slice(Math.max(0, index - 100), index);
    const line = head.slice(head.lastIndexOf('\n') + 1);
    const before = line.slice(0, line.search(/(?<![\w.-])[\w.-]*$/));
    const name = line.slice(before.length) + ending;
    const link = assigned ?? paired ?? option ?? said ?? '';
    const { role, isSuffixed } = VERB.test(name + link) ? {} : roleOf(name, before);
    const value = role && valueAt(text, index + ending.length + link.length);
    // Neither `/etc/passwd` nor the `Auth.getToken` of a stack trace names what follows it.
    if (!value || (said && (before.endsWith('/') || name.includes('.')))) continue;
    // Nor does a part of an identifier such as `arn:aws:secret:prod/db`.
    if (link === ':' && role !== 'password' && /\w:$/.test(before)) continue;
    // What is long is not read again for each name inside it.
    if (value.text.length > 200) done = value.end;
    // In code, what has no quotes is an expression or a type, unless it is in a comment or a longer string.
    if (isCode && !value.isQuoted && !isInText(before, link)) continue;

    const place = { path, index, before, name, link, value, after: text.slice(value.end, value.end + 40) };
    const context = said
      ? saidContext(place)
      : option
        ? optionContext(place)
        : assigned
          ? assignedContext(place)
          : 'literal';
    if (context === 'prose' && ((isSuffixed && !name.includes('_')) || isOrdinaryName(place, role))) continue;
    // No list of suffixes is complete, so such a name needs a value that does not read as a setting.
    if (isSuffixed && isMadeOfWords(value.text) && !looksChosen(value.text)) continue;
    const found = judged(value, role, isSuffixed ? 'prose' : context, index);
    // After a bare space, as in "the token v2beta", only a likely secret counts.
    if (said === ' ' && found[0]?.confidence === 'low' && role !== 'password') continue;
    if (found.length > 0) done = value.end;
    yield* isLocalConnection(before) ? found.map(doubted) : found;
  }
}

function isInText(before: string, link: string): boolean {
  return (
    /(?:^|\s)(?:\/\/|#|\/\*)|^\s*\*/.test(before) ||
    (link === '=' && /(?:\w; ?|=\w+ |[?&]|["'`])$/.test(before))
  );
}

interface Assignment {
  readonly path?: string;
  readonly index: number;
  /** The line up to the name. */
  readonly before: string;
  readonly name: string;
  readonly link: string;
  readonly value: CandidateValue;
  readonly after: string;
}

/** Quotes mark where a password ends, even in a sentence. */
function saidContext({ name, link, value }: Assignment): SecretContext {
  const isStated = /\w/.test(link) || name === 'PASSWORD';
  return isStated && value.isQuoted && /\s/.test(value.text) ? 'literal' : 'prose';
}

/** An option follows a program. "Add --token support" and "set password policy" are sentences. */
function optionContext({ before, name, value }: Assignment): SecretContext {
  const word = /(\S*) ?$/.exec(before)?.[1] ?? '';
  const isSentence = name.startsWith('-')
    ? /^[A-Z][a-z]+$/.test(word) || FUNCTION_WORD.test(word)
    : /^set$/i.test(word) && /^[a-z]+$/.test(name);
  return isSentence && !value.isQuoted ? 'prose' : 'literal';
}

/** "Forgot password: link broken" is a sentence, though it looks like a setting. */
function assignedContext({ path, index, before, name, link, value, after }: Assignment): SecretContext {
  const isEnvironment =
    path === undefined ? !value.isQuoted : /(?:^|[/.])env\b[^/]*$/.test(path) && !CODE_FILE.test(path);
  if (link === '=' && isEnvironment && /^[A-Z\d_]+$/.test(name)) return 'variable';
  if (link === '=' || value.isQuoted || name + link === 'pass:') return 'literal';
  if (link.includes('\n')) return 'prose';
  const endsLine = /^[ \t]*(?:#|\r?\n|$)/.test(after);
  // "Password: validation" is a title where it opens the text, and a login below "User: me".
  const isLogin = /^Passw\w+[dt]$/.test(name) && (index > 0 || !/^\p{L}{1,15}$/u.test(value.text));
  const isHeading = /\w/.test(before) || (/^[A-Z][a-z]+$/.test(name) && !isLogin);
  const hasScheme = /\w $/.test(link);
  return endsLine && (path !== undefined || hasScheme || !isHeading) ? 'literal' : 'prose';
}

/** Whether a sentence names a product or a ticket here. `iPhone15` could be a password, so it takes two signs of three. */
function isOrdinaryName({ before, name, link, value, after }: Assignment, role: SecretRole): boolean {
  if (!isMadeOfWords(value.text) || value.text.length > 24) return false;
  if (role === 'token') return true;
  const isTopic = TOPIC.test(before + name);
  // Only the topic tells `Safari17` from `Tiger42`.
  if (role === 'password' && !isTopic && /^[a-z]+\d\d+$/i.test(value.text)) return false;
  const isSubject = /^ \p{L}/u.test(after) && !FUNCTION_WORD.test(after.split(' ')[1] ?? '');
  const signs = [isTopic, isSubject, !looksChosen(value.text)];
  return !/\b(?:is|was|to)\b/.test(link) && signs.filter(Boolean).length >= 2;
}

/** What people add to a word to make a password of it. */
function looksChosen(text: string): boolean {
  return /(?:19|20)\d\d(?![\d-])|123|#\D/.test(text) && /[a-z]/i.test(text);
}
