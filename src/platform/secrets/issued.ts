// Secrets that their format alone gives away.
import SECRETLINT from './issuers.json';
import { shareOfWords } from './random';
import type { Secret } from './secret';
import { isPlaceholder } from './values';

const JWT = 'JSON Web Token';
/** scripts/build.js takes the first from secretlint. The rest are formats that its patterns miss. */
const ISSUERS = [
  ...SECRETLINT,
  ...Object.entries({
    'Anthropic key': /sk-ant-[\w-]{24}/,
    'API key': /sk-(?:proj-|svcacct-|admin-|or-v1-)[\w-]{24}|sk-[A-Za-z\d]{32}|whsec_\w{24}/,
    'Google key': /AIza[\w-]{35}|GOCSPX-[\w-]{24}|ya29\.[\w-]{40}/,
    'Sendgrid key': /SG\.[\w-]{22}\.[\w-]{43}/,
    'DigitalOcean token': /do[opr]_v1_[\da-f]{64}/,
    'PyPI token': /pypi-AgE[\w-]{40}/,
    'bot token': /\d{8,10}:AA[\w-]{33}|discord(?:app)?\.com\/api\/webhooks\/\d{1,20}\/[\w-]{60}/,
    [JWT]: /(?<!-)eyJ[\w-]{8,500}\.eyJ[\w-]{8,10000}\.[\w-]{16}/,
  }).map(([kind, { source }]) => [kind, source]),
];
const TOKEN = new RegExp(
  String.raw`(?<!(?<!\\|%\d)[A-Za-z])(?:${ISSUERS.map(([, source = '']) => `(${source})`).join('|')})[\w-]*`,
  'g',
);

const KEY_HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** Between the lines of a key stand line ends, or in code the quotes and marks that join strings. */
const KEY_BODY =
  /(?:(?:\\[nr]|[^A-Za-z\d-]){0,80}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80}|(?=([A-Za-z\d+/][\w+/=]{15,}))\1)){0,500}(?:(?:\\[nr]|\r?\n[ \t]{0,40})[\w+/=]{1,15}(?=[\r\n\\"']|$)){0,2}(?:(?:\\[nr]|[^-\s]{0,15}\s){0,40}-----END [A-Z ]{0,40}-----)?/y;

export function* issuedTokens(text: string): Generator<Secret> {
  for (const { 0: token, index, ...groups } of text.matchAll(TOKEN)) {
    const isWords = shareOfWords(token) > 0.75;
    // As `npm_config_user_agent_string` is.
    const isName = isWords && token.split(/[-_.]/, 3).length > 2;
    if (token.length < 20 || isName || isPlaceholder(token)) continue;
    const [kind = ''] = ISSUERS.find((_, group) => groups[group + 1]) ?? [];
    const isMadeUp = isWords || /[-_]test[-_]/.test(token) || new Set(token).size < 10;
    const confidence = isMadeUp ? 'low' : kind === JWT ? 'medium' : 'high';
    yield { start: index, end: index + token.length, kind, confidence };
  }
}

/** Code that only names the header holds no key. A key that is cut short is still one. */
export function* privateKeys(text: string): Generator<Secret> {
  for (const { 0: header, index } of text.matchAll(KEY_HEADER)) {
    KEY_BODY.lastIndex = index + header.length;
    const body = KEY_BODY.exec(text)?.[0] ?? '';
    const [line] = /[A-Za-z\d+/]{40,}/.exec(body) ?? [];
    const confidence = line && !/example|x{8}/i.test(line) ? 'high' : 'low';
    if (line ?? /^\s/.test(body))
      yield { start: index, end: index + header.length + body.length, kind: 'private key', confidence };
  }
}
