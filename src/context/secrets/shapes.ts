// What secrets look like. The audit reports the sure ones; the index hides all that may be one.

export const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;

export const URL_PASSWORD =
  /:\/\/(?<user>[^\s/:@'"`]{0,100}):(?!\d+[?#])(?<value>[^\s/@'"`]{1,200})@(?<host>[\w.-]{0,200})/dg;
/** As in `Server=db;Password=…;`. */
export const CONNECTION_PASSWORD =
  /(?<=\w; ?)(?:password|pwd|accountkey|sharedaccesskey)=(?<value>[^\s;'"`]{1,300})/dgi;
export const AUTHORIZATION = /\b(?:Bearer|Basic) (?<value>[\w.~+/=-]{16,})/dg;

const NAME =
  /pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd)(?![a-z])|secret|token|credential|(?:api|access|private|auth|account|signing|encryption|master)[-_.]?key/;
/** `= `, `: `, `:= ` or `=> `, after the name's closing quote or its type, if any. */
const GETS =
  /["'\]]{0,2}(?: ?: ?[\w&'<>[\]]{1,20}(?: str)?(?= ?= ?["'`])| string)?[ \t]{0,40}(?::=|=>|[=:](?!:)=?=?)/;
/** A variable's default: `env.NAME || `, or `getenv('NAME', `. */
const FALLS_BACK =
  /["'\])]{0,2} (?:\|\||\?\?|or)(?= ["'`])|["'],(?<=(?:get|env|fetch|property)\(["'][\w.]{1,60}["'],)/;
/** A quote before `+` or `,` ends a string, as in `"password=" + value`. */
const VALUE =
  /[bru@]?(?<quote>["'`])(?! ?[+,.;)\]}])(?<quoted>(?:\\.|(?!\k<quote>)[^\\\n]){1,2000})\k<quote>|(?=(?<bare>[^\s"'`]{1,300}))/;

/** A value given to a name that promises a secret. `rest` is what follows the telling word in that name. */
export const NAMED_VALUE = new RegExp(
  `(?<name>${NAME.source})(?<rest>[\\w-]{0,30})(?:${GETS.source}|${FALLS_BACK.source})(?:[ \\t]{0,40}|\\r?\\n[ \\t]{1,40}(?=["'\`]))(?:${VALUE.source})`,
  'dgi',
);

/** The forms that have no `=` or `:` between name and value: two of XML's, a Dockerfile's and a command's. */
export const SPELLED_VALUES = [
  String.raw`<[\w.-]{0,30}?NAME>(?<value>[^<{\n]{1,2000})(?=</)`,
  String.raw`\b(?:key|name)="[\w.:-]{0,60}?NAME" value="(?<value>[^"\n]{1,2000})`,
  String.raw`(?:^ENV \w{0,60}?|(?<= )--[\w-]{0,30}?)NAME ["']?(?<value>[^\s"'-][^\s"']{0,300})`,
].map((form) => new RegExp(form.replace('NAME', `(?<name>${NAME.source})`), 'dgim'));

/** Names and paths are made of words. In random text, digits, small letters and capitals keep taking turns. */
export function looksRandom(text: string): boolean {
  const turns = text.match(/[a-z](?=[A-Z\d])|\d(?=[A-Za-z])|[A-Z](?=\d|[A-Z][a-z])/g)?.length ?? 0;
  const words = text.match(/[A-Z]?[a-z]{2,}/g)?.filter((word) => /[aeiou]/i.test(word)) ?? [];
  return /\d/.test(text) && turns > text.length * 0.24 && words.join('').length < text.length * 0.6;
}
