import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { languageOf } from '../../../formats/code/language-name';
import { isIndexable, isProductCode } from '../files/kinds';
import { byReason, formatLeftOut, type LeftOut } from '../files/left-out';
import { listAll, pathIn, type FileListing } from '../files/list';
import { startsOf } from '../graph/names';
import { reachedByTests } from '../graph/tests';
import { updateIndex } from '../store/update';
import { complexity, secrets, undocumented, untested, type Observation } from './checks';

export const SEVERITIES = ['high', 'medium', 'low'] as const;

export interface AuditFinding extends Omit<Observation, 'identity'> {
  /** The same for the same finding, wherever in its file it moves. */
  readonly fingerprint: string;
}

export interface Audit {
  /** The most severe come first. */
  readonly findings: readonly AuditFinding[];
  /** The files that were not read. */
  readonly leftOut: readonly LeftOut[];
  /** The source files that were read only for secrets. */
  readonly secretsOnly: readonly LeftOut[];
}

interface Options {
  /** Only these files and folders. */
  readonly files?: readonly string[];
  /** The project's files, where git cannot list them. */
  readonly listing?: FileListing;
}

export async function audit(project: string, options: Options = {}): Promise<Audit> {
  const { observations, ...gaps } = await observe(project, options);
  const findings = withFingerprints(observations).sort((a, b) => rankOf(a) - rankOf(b));
  return { findings, ...gaps };
}

/** 0 for the most severe. */
export function rankOf({ severity }: Pick<AuditFinding, 'severity'>): number {
  return SEVERITIES.indexOf(severity);
}

export async function observe(
  project: string,
  options: Options,
): Promise<Omit<Audit, 'findings'> & { observations: Observation[] }> {
  const listing = options.listing ?? listAll(project);
  const asked = new Set(
    (options.files ?? ['']).flatMap((file) => pathIn(project, resolve(project, file)) ?? []),
  );
  const isAsked = (path: string): boolean => ['', ...startsOf(path)].some((each) => asked.has(each));
  const wanted = listing.files.filter(isAsked);
  const code = new Set(wanted.filter(isProductCode));
  const hasOwnCode = [...code].some(isIndexable);
  const index = await updateIndex(project, {
    files: listing.files,
    only: (path) => (hasOwnCode ? languageOf(path) !== undefined : code.has(path)),
  });
  const reached = reachedByTests(index);
  const unread = listing.leftOut.filter(({ path }) => isAsked(path));
  const observations = [
    ...wanted.flatMap((path) => {
      const found = secrets(project, path);
      if (typeof found !== 'string') return found;
      unread.push({ path, reason: found });
      return [];
    }),
    ...index.entries
      .filter(({ path }) => code.has(path))
      .flatMap((entry) => [...complexity(entry), ...untested(entry, reached), ...undocumented(entry)]),
  ];
  for (const { path } of unread) code.delete(path);
  return {
    observations,
    leftOut: byReason(unread),
    secretsOnly: byReason(index.leftOut.filter(({ path }) => code.has(path))),
  };
}

export function formatGaps({ leftOut, secretsOnly }: Omit<Audit, 'findings'>): string[] {
  return [...formatLeftOut(leftOut), ...formatLeftOut(secretsOnly, 'Checked for secrets only')];
}

export function withFingerprints(observations: readonly Observation[]): AuditFinding[] {
  const seen = new Map<string, number>();
  return observations.map(({ identity, ...finding }) => {
    const key = [finding.kind, finding.file, identity].join('\0');
    const repeat = (seen.get(key) ?? 0) + 1;
    seen.set(key, repeat);
    return {
      ...finding,
      fingerprint: createHash('sha256').update(`${key}\0${repeat}`).digest('hex').slice(0, 12),
    };
  });
}
