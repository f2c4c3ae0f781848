export const REDACTED = '[redacted]';

export const SECRET_NAME =
  /pass(?:word|wd|phrase)|secret|token|credential|(?:api|access|private)[-_]?key|authorization/i;

const KNOWN_TOKENS =
  /\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|npm_|pypi-|hf_|whsec_|AKIA|ASIA|AIza|ya29\.|eyJ)(?=[\w.-]{0,64}?[A-Za-z\d]{16})[\w.-]+/g;
const NAMED_VALUES = new RegExp(
  `((?:${SECRET_NAME.source})\\w{0,30}["']?\\s{0,3}[=:]\\s{0,3})(?:(?:Bearer|Basic) )?(?:"[^"]*"|'[^']*'|\\S+)`,
  'gi',
);
const SAID_VALUES =
  /\b((?:pass(?:word|phrase)|secret|(?:api|access) ?(?:key|token)) (?:is|was|to) )(?:"[^"]*"|'[^']*'|(?=\S{0,64}[\d!@#$%^&*])\S+)/gi;
const OPTION_VALUES = new RegExp(
  `((?:^|\\s)(?:--[\\w-]{0,30}(?:${SECRET_NAME.source})[ =]|(?:-u|--user)[ =]?[^\\s:]{1,100}:|(?:mysql|mariadb|sshpass|docker login)\\b[^\\n|;&]{0,200}? -p ?))(?:"[^"]*"|'[^']*'|\\S+)`,
  'gi',
);
const PRIVATE_KEYS = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,40}-----|$)/g;
const BEARER = /\b(Bearer )\S+/gi;
const URL_CREDENTIALS = /(:\/\/)[^\s/]{1,512}(?=@)/g;
const LONG_RUNS = /[\w+/=-]{20,}/g;

/** Hides tokens of a known shape. For names that must otherwise stay exact, such as a file's. */
export function redactTokens(text: string): string {
  return text.replace(KNOWN_TOKENS, REDACTED);
}

/** Hides whatever may be a secret in free text. */
export function redact(text: string): string {
  return redactTokens(text)
    .replace(PRIVATE_KEYS, REDACTED)
    .replace(SAID_VALUES, `$1${REDACTED}`)
    .replace(OPTION_VALUES, `$1${REDACTED}`)
    .replace(NAMED_VALUES, `$1${REDACTED}`)
    .replace(BEARER, `$1${REDACTED}`)
    .replace(URL_CREDENTIALS, `$1${REDACTED}`)
    .replace(LONG_RUNS, (run) => (looksRandom(run) ? REDACTED : run));
}

/** Names and paths are made of words. In random text the letters change case, or give way to digits, too often. */
function looksRandom(run: string): boolean {
  const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const characters = pieces.join('').length;
  return /[\da-f]{20}/i.test(run) || characters / pieces.length < 3.2;
}
