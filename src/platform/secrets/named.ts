// Values given to a name that promises a secret, in code, settings, commands and sentences.
import type { Secret } from './secret';
import { judged, valueAt, type SecretRole, type SecretContext, type CandidateValue } from './values';
import { doubted, isLocalConnection } from './web';

const CODE_FILE =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|cs|[ch](?:pp|xx)?|cc|hh|rb|rake|php|swift|dart|lua)$/i;

/** The first that fits a name in snake case counts. `SECRET_KEY` holds a secret; `SECRET_NAME` does not. */
const ROLES: readonly (readonly [RegExp, SecretRole?])[] = [
  [
    /(?:^|_)(?:public|publishable|anon|site|cache|idempotency|partition|page|next|continuation)_(?:\w+_)?(?:key|token)$/,
  ],
  [
    /(?:pass(?:w(?:or)?d|wort|phrase|code)|(?:^|_|store|key|require)pass|(?:^|_)pwd?|密码|пароль)$/,
    'password',
  ],
  [
    /(?:secret|(?:secret|api|access|private|auth|account|signing|encryption|master|license|stripe)_?key)$/,
    'secret',
  ],
  [/(?:token|credential|(?:^|_)(?:creds|auth|authorization))$/, 'token'],
  [/(?:_key|_salt)$/, 'key'],
];
const STILL_SECRET =
  /(?:(?<=[dtnyl])s)?(?:_?(?:base|value|data|string|prod|production|staging|live|b64|\d+)){0,3}$/;

/** "Pass it on", and a test's result. */
const VERB = /^(?:PASS: |(?:PASS|[Pp]ass) (?![ =:|?]|is ))/;

/** What may stand between a name and its value. */
const LINKS = {
  /** `= `, `: `, `:= ` or `=> `, after the name's closing quote or its type, if any. */
  assigned:
    /[\\"'\]*]{0,3}(?: ?: ?[\w&'<>[\]]{1,20}(?: str)?(?= ?= ?["'`])| string)?[ \t]{0,40}(?::=|=>|[=:：](?!:)=?=?)(?:\r?\n(?:[ \t]{1,40}(?=["'`])|[ \t]{0,40}(?=[^\s:=]{1,200}$))|\*{0,2}[ \t]{1,40})?(?:(?:\[\]byte|\w{0,20}\.(?:from|encode))\((?=["'])|(?:Bearer|Basic|Token) )?/,
  /** `env.NAME || `, `getenv('NAME', `, `setPassword(`, XML's two ways, and a container's `env`. */
  paired:
    /["'\])]{0,2} (?:\|\||\?\?|or) (?=["'`])|["'], ?(?<=(?:get|env|fetch|property|define|set|put|header)\( ?["'][\w.-]{1,60}["'], ?)(?=["'])|\((?<=\b(?:set|with)\w{1,30}\()(?=["'])|>(?<=<[\w.:-]{1,60}>)(?=[^<\n]{1,2000}<\/)|" value=|["']?,?\s{1,40}"?value"?: /,
  option: / (?<=(?:\s--?|^ENV |\bset |^(?=requirepass|masterauth))[\w./:-]{1,60} )(?!-)/,
  said: /(?: (?:for|of|on|in)(?: \S{1,40}){1,4}?)? (?:is|was|to|are)(?: now)?:? |'s | {1,40}\| {1,40}|(?: (?:for|of)(?: \S{1,40}){1,3}?:)? /,
};
const NAME = new RegExp(
  String.raw`(?:pass|pw|secret|token|key|auth|cred|salt|密码|пароль)[\w-]{0,30}(?![\w-])(?=${Object.values(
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
    const role = VERB.test(name + link) ? undefined : roleOf(name, before);
    const value = role && valueAt(text, index + ending.length + link.length);
    // Neither `/etc/passwd` nor the `Auth.getToken` of a stack trace names what follows it.
    if (!value || (said && (before.endsWith('/') || name.includes('.')))) continue;
    // What is long is not read again for each name inside it.
    if (value.text.length > 200) done = value.end;
    // In code, what has no quotes is an expression or a type, unless it is in a comment or a longer string.
    if (isCode && !value.isQuoted && !isInText(before, link)) continue;

    const setting = said
      ? 'prose'
      : assigned
        ? settingOf({ text, path, before, name, link, value })
        : 'literal';
    const found = judged(value, role, setting, index);
    // After a bare space, as in "the token v2beta", only a likely secret counts.
    if (said === ' ' && found[0]?.confidence === 'low' && role !== 'password') continue;
    if (found.length > 0) done = value.end;
    yield* isLocalConnection(before) ? found.map(doubted) : found;
  }
}

function roleOf(name: string, before: string): SecretRole | undefined {
  const qualifier = /\b(?:api|access|secret|private|license) $/i.exec(before)?.[0] ?? '';
  const words = (qualifier + name)
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[ .-]/g, '_')
    .replace(STILL_SECRET, '');
  return ROLES.find(([shape]) => shape.test(words))?.[1];
}

function isInText(before: string, link: string): boolean {
  return (
    /(?:^|\s)(?:\/\/|#|\/\*)|^\s*\*/.test(before) || (link === '=' && /(?:\w; ?|[?&]|["'`])$/.test(before))
  );
}

interface Assignment {
  readonly text: string;
  readonly path?: string;
  /** The line up to the name. */
  readonly before: string;
  readonly name: string;
  readonly link: string;
  readonly value: CandidateValue;
}

/** "Forgot password: link broken" is a sentence, though it looks like a setting. */
function settingOf({ text, path, before, name, link, value }: Assignment): SecretContext {
  const isEnvironment =
    path === undefined ? !value.isQuoted : /(?:^|[/.])env\b[^/]*$/.test(path) && !CODE_FILE.test(path);
  if (link === '=' && isEnvironment && /^[A-Z\d_]+$/.test(name)) return 'variable';
  if (link === '=' || value.isQuoted || name + link === 'pass:') return 'literal';
  if (link.includes('\n')) return 'prose';
  const endsLine = /^[ \t]*(?:#|\r?\n|$)/.test(text.slice(value.end, value.end + 40));
  return endsLine && (path !== undefined || !/\w/.test(before)) ? 'literal' : 'prose';
}
