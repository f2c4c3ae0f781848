// What a name says about its value.

/** What its place promises. Any words may be a password, a token is never words, and a `key` must look random. */
export type SecretRole = 'password' | 'secret' | 'token' | 'key';

/** In snake case, the name of what is made to be shown, however random it looks. A session's id is as good as a password. */
export const PUBLIC_NAME =
  /(?:^|_)(?:(?:(?:public|publishable)_(?:\w+_)?|(?:anon|site|cache|idempotency|partition|page|next|continuation)_?)(?:key|token)|(?<!(?:sess|session|secret)_)(?:u?u|g|k)?id|hash|digest|checksum|(?:finger|thumb)print)$/;

/** The first that fits a name in snake case counts. */
const ROLES: readonly (readonly [RegExp, SecretRole?])[] = [
  [PUBLIC_NAME],
  [
    /(?:pass(?:w(?:or)?d|wort|phrase|code)|(?:^|_|store|key|require)pass|(?:^|_)(?:pwd?|psk)|密码|пароль)$/,
    'password',
  ],
  [
    /(?:secret|(?:secret|api|access|private|auth|account|signing|encryption|master|shared|license|stripe)_?key)$/,
    'secret',
  ],
  [/(?:token|credential|(?:^|_)(?:creds|auth|authorization))$/, 'token'],
  [/(?:_key|_salt)$/, 'key'],
];
/** `API_KEY_MAPS` holds a secret. With one of these words after it, a name holds something about a secret. */
const NO_SECRET =
  /^(?:id|name|ref|arn|alias|owner|user(?:name)?|email|account|address|file(?:name)?|path|dir|ur[il]|endpoint|host|header|param|field|var|env|prefix|suffix|type|kind|format|version|alg(?:o|orithm)?|method|mode|cipher|encoding|provider|class|hash(?:e[dr])?|sha\d*|md5|encrypted|pub(?:lic)?|len(?:gth)?|size|min|max|count|limit|ttl|\w*time(?:out|stamp)?|expir\w+|at|date|policy|rule|pattern|regexp?|char(?:set)?|alphabet|mask|label|text|title|hint|prompt|message|msg|err(?:or)?|icon|input|selector|example|placeholder|command|cmd)s?$/;

export function roleOf(name: string, before: string): { role?: SecretRole; isSuffixed?: boolean } {
  const qualifier = /\b(?:api|access|secret|private|license) $/i.exec(before)?.[0] ?? '';
  // A plural, a number or a stage leaves the name what it was.
  const words = snakeCase(qualifier + name)
    .replace(/(?:(?<=[dtnyl])s)?(?:_?(?:value|prod|production|staging|dev|live|\d+)){0,3}$/, '')
    .split('_');
  for (let isSuffixed = false; words.length > 0; isSuffixed = true) {
    const stem = words.join('_');
    const fit = ROLES.find(([shape]) => shape.test(stem));
    // `AUTH_DOMAIN` and `pass_rate` only start like a secret's name.
    if (fit) return isSuffixed && /auth$|^pass$/.test(stem) ? {} : { role: fit[1], isSuffixed };
    if (NO_SECRET.test(words.pop() ?? '')) break;
  }
  return {};
}

export function snakeCase(text: string): string {
  return text.replace(/(?<=[a-z])(?=[A-Z])|[ .-]/g, '_').toLowerCase();
}
