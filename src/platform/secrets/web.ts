// Credentials in URLs and in HTTP headers.
import type { Secret } from './secret';
import { judged, valueOf } from './values';

/** A port and then a query with an address in it is no password: `localhost:3000?email=a@b.com`. */
const URL_PASSWORD =
  /(:\/\/([^\s/:'"`?#]{0,100}):)(?!\d{1,5}(?:\/|[?#][\w&%./-]{0,100}=|@sha\d))([^\s/'"`]{1,200}|[\w+/=]{8,100})@([\w.-]{0,200})/g;
/** With no scheme, only a server's address tells it from `mailto:me@host`: `me:password@tcp(host)` or `@host:3306`. */
const DSN_PASSWORD =
  /(:)(?<=(?:^|[\s"'`=(])([\w.-]{1,64}):)([^\s/:'"`]{1,200})@(?!sha\d)(?:tcp\d?\(|unix\(|\(|(?=[\w.-]{1,200}(?::\d\d|(?<!@[\d.]{1,6})\/\w)))([\w.-]{0,200})/g;
const LOCAL_HOST = /^(?:[\w-]*|127\.[\d.]+|0\.0\.0\.0|.*\.(?:test|local|invalid)|(?:.*\.)?example\.\w+)$/i;
const LOCAL_SERVER = /(?:server|host|source)=(?:tcp:)?([\w.-]{0,200})/i;
/** A scheme's credentials, a URL's signature or key, and a token in the place of a URL's user. */
const TOKEN =
  /(\b(?:Bearer|Basic) |[?&;](?:[\w-]{0,10}signature|sig|key|code|hmac)=|:\/\/(?=\w{20,200}@))([\w.~+/=%-]{6,})/gi;
const COOKIES = /\b(cookie["']?: ["']?)([^\n"'=]{1,100}=[^\n"']{1,4000})/gi;

export function* webCredentials(text: string): Generator<Secret> {
  for (const { 1: head = '', 2: user, 3: password = '', 4: host = '', index } of [
    URL_PASSWORD,
    DSN_PASSWORD,
  ].flatMap((pattern) => [...text.matchAll(pattern)])) {
    for (const secret of judged(valueOf(password, index + head.length), 'password', 'literal')) {
      const confidence = password === user || LOCAL_HOST.test(host) ? 'low' : secret.confidence;
      yield { ...secret, kind: 'password in a URL', confidence };
    }
  }
  for (const { 1: head = '', 2: token = '', index } of text.matchAll(TOKEN)) {
    const value = valueOf(token.replace(/\.$/, ''), index + head.length);
    if (/^basic/i.test(head) && isUserAndPassword(value.text))
      yield { start: value.start, end: value.end, kind: 'password', confidence: 'medium' };
    // Such a parameter is as often an id.
    else if (/(?:key|code)=$/i.test(head)) yield* judged(value, 'key', 'prose').map(doubted);
    else yield* judged(value, /^bearer/i.test(head) ? 'token' : 'key', 'prose');
  }
  for (const { 1: head = '', 2: cookies = '', index } of text.matchAll(COOKIES)) {
    for (const { 1: name = '', 2: value = '', index: offset } of cookies.matchAll(
      /(?:^|(?<=; ))([\w.-]+=)([^\s;]+)/g,
    ))
      yield* judged(valueOf(value, index + head.length + offset + name.length), 'token', 'literal').map(
        (secret) => (/sess|sid|auth|token/i.test(name) ? secret : doubted(secret)),
      );
  }
}

/** Whether the connection string that goes on after this text is for a developer's own machine. */
export function isLocalConnection(before: string): boolean {
  const server = LOCAL_SERVER.exec(before)?.[1];
  return server !== undefined && /; ?$/.test(before) && LOCAL_HOST.test(server);
}

export function doubted(secret: Secret): Secret {
  return { ...secret, confidence: 'low' };
}

function isUserAndPassword(base64: string): boolean {
  const password = /^[!-9;-~]+:([ -~]+)$/.exec(Buffer.from(base64, 'base64').toString())?.[1];
  return (
    password !== undefined && judged(valueOf(password, 0), 'password', 'literal')[0]?.confidence === 'medium'
  );
}
