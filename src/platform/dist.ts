import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Every bundle lies here, beside the grammars. Tests run the source itself, from the repository's root. */
export const DIST =
  typeof __filename === 'string' && __filename.endsWith('.cjs') ? __dirname : resolve('dist');

export const GRAMMARS = join(DIST, 'grammars');
/** It names the digest of all of the index's code but the detector of secrets. */
export const CLI = join(DIST, 'cli.cjs');

let digest: string | undefined;

/** The same for each copy of a build, and another whenever the code or a grammar differs. */
export function buildDigest(): string {
  digest ??= [
    CLI,
    join(DIST, 'libraries/secrets.cjs'),
    ...readdirSync(GRAMMARS)
      .sort()
      .map((name) => join(GRAMMARS, name)),
  ]
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha1'))
    .digest('hex');
  return digest;
}
