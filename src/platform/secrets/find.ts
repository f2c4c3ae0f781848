// The one detector of secrets. Each of its patterns looks only a bounded way ahead, so its time is linear.
import { commandPasswords } from './commands';
import { fileSecrets } from './files';
import { issuedTokens, privateKeys } from './issued';
import { namedValues } from './named';
import { randomStrings } from './random';
import type { Secret } from './secret';
import { webCredentials } from './web';

export { issuedTokens };

const FINDERS: readonly ((text: string, path?: string) => Iterable<Secret>)[] = [
  webCredentials,
  namedValues,
  commandPasswords,
  fileSecrets,
  randomStrings,
];
/** What says that it is encrypted: `ENC[…]`, or the lines under a key such as `encryptedData:`. */
const ENCRYPTED =
  /\bENC[[(][^\s[\]()]{1,10000}|^( {0,80})encrypted\w{0,20}:\r?\n(?:\1 .*(?:\r?\n|$)){1,1000}/gm;
const RANK = { lowest: 0, low: 1, medium: 2, high: 3 };

/** In order, and none overlaps another. With no `path` it is free text: a prompt, a task, a command's output. */
export function findSecrets(text: string, { path }: { path?: string } = {}): Secret[] {
  const plain = text.replace(ENCRYPTED, (part) =>
    part.replace(/[\w+/]{20,}/g, (run) => '*'.repeat(run.length)),
  );
  // A format that proves a secret counts wherever it stands.
  return merged([
    ...issuedTokens(text),
    ...privateKeys(text),
    ...FINDERS.flatMap((finder) => [...finder(plain, path)]),
  ]);
}

/** Of those that overlap, the surest names the whole. */
function merged(found: Secret[]): Secret[] {
  const secrets: Secret[] = [];
  for (const next of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || last.end <= next.start) secrets.push(next);
    else
      secrets[secrets.length - 1] = {
        ...(RANK[next.confidence] > RANK[last.confidence] ? next : last),
        start: last.start,
        end: Math.max(last.end, next.end),
      };
  }
  return secrets;
}
