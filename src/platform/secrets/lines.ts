import { locate } from '../text';
import { findSecrets } from './find';
import type { Secret } from './secret';

const ALLOWED = /tackle:allow-secret|gitleaks:allow|pragma: allowlist secret/;

export interface SecretLine {
  readonly line: number;
  readonly kind: string;
}

/** A finding can stop a commit, so doubtful cases are left out. */
const isSure = ({ confidence }: Secret): boolean => confidence === 'high' || confidence === 'medium';

/** The lines that hold a secret that counts. */
export function secretLines(
  text: string,
  { path, counts = isSure }: { path?: string; counts?: (secret: Secret) => boolean } = {},
): SecretLine[] {
  const secrets = findSecrets(text, { path }).filter(counts);
  if (secrets.length === 0) return [];
  const source = { path: path ?? '', text };
  const isAllowed = text.split('\n').map((line) => ALLOWED.test(line));
  const kinds = new Map<number, string>();
  for (const { start, anchor = start, kind } of secrets) {
    const { line } = locate(source, anchor);
    if (!kinds.has(line) && !isAllowed[line - 1] && !isAllowed[locate(source, start).line - 1])
      kinds.set(line, kind);
  }
  return Array.from(kinds, ([line, kind]) => ({ line, kind }));
}
