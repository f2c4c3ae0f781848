// Formats in which a value is a secret whatever its name.
import type { Secret } from './secret';
import { judged, valueAt, valueOf } from './values';

/** In YAML, the indented lines under `password: |`. */
const BLOCK_VALUE =
  /^(( {0,80})[\w.-]{0,60}(?:password|secret|token|key)["']?: [|>][+-]?(?: .*)?\r?\n)((?:\2 .*(?:\r?\n|$)){1,200})/gim;
const KUBERNETES_SECRET = /^[ \t-]{0,40}"?kind"?: {1,40}["']?Secret["']?,?[ \t]*(?:#|\r?$)/m;
const KUBERNETES_DATA =
  /^( {0,40})"?(?:data|stringData)"?:(?: \{)?[ \t]*(?:#.*)?\r?\n(?:(?:\1 .*|#.*)?(?:\r?\n|$)){1,1000}/gm;
/** `host:port:database:user:password` */
const PGPASS = /^([\w.*-]{1,200}:(?:\d{4,5}|\*):[\w*-]{1,64}:[\w.*@-]{1,64}:)(\S+)\r?$/gm;

export function* fileSecrets(text: string, path = ''): Generator<Secret> {
  if (/: [|>]/.test(text))
    for (const { 1: head = '', 3: block = '', index } of text.matchAll(BLOCK_VALUE)) {
      const value = valueOf(block.trim(), index + head.length + block.search(/\S|$/));
      const [secret] = judged(value, 'secret', 'literal', index);
      if (secret) yield secret;
    }
  if (text.includes('Secret')) yield* kubernetesSecrets(text);
  if (path.includes('pgpass'))
    for (const { 1: head = '', 2: password = '', index } of text.matchAll(PGPASS))
      yield* judged(valueOf(password, index + head.length), 'password', 'variable');
}

function* kubernetesSecrets(text: string): Generator<Secret> {
  let offset = 0;
  for (const document of text.split(/^(?=---\s)/m)) {
    for (const { 0: data, index } of KUBERNETES_SECRET.test(document)
      ? document.matchAll(KUBERNETES_DATA)
      : [])
      for (const { 0: key, index: inData } of data.matchAll(/^ +"?[\w.-]+"?: +/gm)) {
        const value = valueAt(text, offset + index + inData + key.length);
        // A Secret also holds what goes with a password, which is hidden but not reported.
        const isAside = /(?:user(?:name)?|host|port|name|crt)"?: +$/i.test(key);
        for (const secret of judged(value, 'password', 'variable'))
          yield { ...secret, kind: 'Kubernetes Secret', confidence: isAside ? 'low' : secret.confidence };
      }
    offset += document.length;
  }
}
