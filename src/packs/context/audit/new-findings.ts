// Which findings a change has brought: the files are audited as they were, too.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findBlobs, readBlobs } from '../../../platform/git/blobs';
import { grouped } from '../../../platform/grouped';
import { withTempFolder } from '../../../platform/temp-folder';
import type { Change } from '../change';
import { isWithin } from '../files/kinds';
import { audit, observe, rankOf, withFingerprints, type Audit, type AuditFinding } from './audit';
import type { Observation } from './checks';

/** The audit of a change, or of its part in these files and folders. */
export async function auditChange(
  project: string,
  { base, files }: Change,
  within: readonly string[] = [''],
): Promise<Audit> {
  const { findings, ...gaps } = await audit(project, {
    files: files.filter((file) => existsSync(join(project, file))),
  });
  const fresh = await newSince(project, base.commit, findings, files);
  return { findings: fresh.filter(({ file }) => within.some((each) => isWithin(each, file))), ...gaps };
}

/** Those that were not there at `commit`, or were less severe. What has only moved from one of `origins` is not new. */
export async function newSince(
  project: string,
  commit: string,
  findings: readonly AuditFinding[],
  origins: readonly string[],
): Promise<AuditFinding[]> {
  if (findings.length === 0) return [];
  const paths = [...new Set([...findings.map(({ file }) => file), ...origins])];
  const observed = await observeAt(project, commit, paths);
  const old = withFingerprints(observed);
  const ranks = new Map(old.map((each) => [each.fingerprint, rankOf(each)]));
  const present = new Set(findings.map(({ fingerprint }) => fingerprint));
  const vanished = grouped(
    observed.filter(
      // The old files were audited without their tests.
      ({ kind, file }, index) =>
        !present.has(old[index]?.fingerprint ?? '') &&
        !(kind === 'untested' && existsSync(join(project, file))),
    ),
    (each) => [likenessOf(each)],
  );
  // Each of them can have gone to one place only.
  const taken = new Set<Observation>();
  const hasMoved = (finding: AuditFinding): boolean => {
    const alike = vanished.get(likenessOf(finding)) ?? [];
    const moved = withFingerprints(alike.map((each) => ({ ...each, file: finding.file })));
    const match = alike[moved.findIndex(({ fingerprint }) => fingerprint === finding.fingerprint)];
    const origin = alike.find(
      (each) => each.identity === match?.identity && !taken.has(each) && rankOf(each) <= rankOf(finding),
    );
    if (origin) taken.add(origin);
    return origin !== undefined;
  };
  return findings.filter(
    (each) => (ranks.get(each.fingerprint) ?? Infinity) > rankOf(each) && !hasMoved(each),
  );
}

function likenessOf({ kind, symbol }: Pick<Observation, 'kind' | 'symbol'>): string {
  return `${kind} ${symbol ?? ''}`;
}

async function observeAt(project: string, commit: string, paths: readonly string[]): Promise<Observation[]> {
  const asked = paths.filter((path) => !/\n|(?:^|[/\\])\.\.[/\\]/.test(path));
  const blobs = findBlobs(
    project,
    asked.map((path) => `${commit}:./${path}`),
  );
  const found = readBlobs(project, blobs).flatMap((content, index) => {
    const path = asked[index];
    return content && path ? { path, content } : [];
  });
  return withTempFolder('audit', async (folder) => {
    for (const { path, content } of found) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    const listing = { files: found.map(({ path }) => path).sort(), leftOut: [] };
    return (await observe(folder, { listing })).observations;
  });
}
