import { findSecrets } from '../../../src/platform/secrets/find.ts';
import { holdsSecrets } from '../../../src/packs/context/files/kinds.ts';
import { samples } from './samples.js';

export const TARGETS = { found: 0.9, touched: 0.03 };

/**
 * Scores one set. A secret is found only if one span covers all of it, and a near miss is touched by any span.
 * With `isSure`, only the spans count that the audit reports, and not the doubtful ones.
 */
export function evaluate(set, { isSure = false } = {}) {
  const isHit = ({ path, text, secret }) =>
    text === undefined
      ? holdsSecrets(path)
      : findSecrets(text, { path })
          .filter(({ confidence }) => !isSure || !confidence.startsWith('low'))
          .some(({ start, end }) => !secret || (start <= secret.start && end >= secret.end));
  const [secrets, nearMisses] = [samples('secrets', set), samples('near-misses', set)];
  const [missed, touched] = [secrets.filter((sample) => !isHit(sample)), nearMisses.filter(isHit)];
  return {
    found: (secrets.length - missed.length) / secrets.length,
    touched: touched.length / nearMisses.length,
    faults: [...missed, ...touched],
  };
}
