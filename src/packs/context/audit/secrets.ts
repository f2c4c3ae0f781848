import { secretLines, type SecretLine } from '../../../platform/secrets/lines';
import type { Secret } from '../../../platform/secrets/secret';
import { isSequence } from '../../../platform/secrets/values';
import { isExample, isLockFile, isProse, isTemplate, isTest } from '../files/kinds';

/** Tests and examples are full of made-up passwords, and lock files of hashes, but an issued token is real anywhere. */
export function secretsIn(path: string, text: string): SecretLine[] {
  const isPretend = [isTest, isExample, isTemplate, isProse, isLockFile].some((is) => is(path));
  const isReal = ({ kind, confidence, start, end }: Secret): boolean =>
    confidence === 'high' && (kind === 'private key' ? !isTest(path) : !isSequence(text.slice(start, end)));
  return secretLines(text, { path, counts: isPretend ? isReal : undefined });
}
