import { ANY_TOKEN } from './tokens';

export const REDACTED = '[redacted]';

export const SECRET_NAME =
  /pass(?:word|wd|phrase)|secret|token|credential|(?:api|access|private)[-_]?key|authorization/i;

/** Looser than the shapes that the audit reports: hiding too much costs little. */
const TOKEN_LIKE =
  /\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|npm_|pypi-|hf_|whsec_|AKIA|ASIA|AIza|ya29\.|eyJ)(?=[\w.-]{0,64}?[A-Za-z\d]{16})[\w.-]+/g;
/** These mean a secret only as the end of a variable's name. */
const SHORT_NAME =
  /(?:(?<=[_;])(?:pass|pwd?)|(?<=(?:stripe|license|signing|encryption|master|app|auth|ssh)_)key|\bcookie)(?!\w)/;
/** What follows a name in a sentence or a setting, and is no secret. */
const NO_SECRET =
  /(?<=tokens\W{1,7})\d{1,7}\b|(?:never|always|do|don['’]t|must|should|use|keep|only|not?|the|an?) /;
const NAMED_VALUES = new RegExp(
  `((?:(?:${SECRET_NAME.source})\\w{0,30}|${SHORT_NAME.source})["']?\\s{0,3}[=:]\\s{0,3})(?!\\s|${NO_SECRET.source})(?:(?:Bearer|Basic) )?(?:"[^"]*"|'[^']*'|\\S+)`,
  'gi',
);
const SAID_VALUES =
  /\b((?:pass(?:word|phrase)|secret|(?:api|access) ?(?:key|token))(?: (?:for|of|on|in)(?: \S{1,40}){1,3}?)? (?:is|was|to) )(?:"[^"]*"|'[^']*'|(?=\S{0,64}[\d!@#$%^&*])\S+)/gi;
const OPTION_VALUES = new RegExp(
  `((?:^|\\s)(?:--[\\w-]{0,30}(?:${SECRET_NAME.source})[ =]|(?:-u|--user)[ =]?[^\\s:]{1,100}:|(?:mysql|mariadb|sshpass|docker login)\\b[^\\n|;&]{0,200}? -p ?|redis-cli\\b[^\\n|;&]{0,200}? -a ))(?:"[^"]*"|'[^']*'|\\S+)`,
  'gi',
);
const PRIVATE_KEYS = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,40}-----|$)/g;
const BEARER = /\b(Bearer )\S+/gi;
const URL_CREDENTIALS = /(:\/\/)[^\s/]{1,512}(?=@)/g;
const LONG_RUNS = /(\b(?:[Cc]ommit|[Rr]evert|cherry-pick|checkout|rebase|show) [\da-f]{40}\b)|[\w+/=-]{20,}/g;
const PATH_OF_SHORT_NAMES = /^\/?(\w[a-z\d_-]{0,14}(?:[A-Z]{2})?\/){2,}[\w-]{1,15}$/;

/** Hides tokens of a known shape. For names that must otherwise stay exact, such as a file's. */
export function redactTokens(text: string): string {
  return text.replace(ANY_TOKEN, REDACTED).replace(TOKEN_LIKE, REDACTED);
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
    .replace(LONG_RUNS, (run, commit?: string) => (!commit && looksRandom(run) ? REDACTED : run));
}

/** Names and paths are made of words. In random text the letters change case, or give way to digits, too often. */
function looksRandom(run: string): boolean {
  if (run.length < 300 && PATH_OF_SHORT_NAMES.test(run)) return false;
  const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const characters = pieces.join('').length;
  return /[\da-f]{20}/i.test(run) || characters / pieces.length < 3.2;
}
