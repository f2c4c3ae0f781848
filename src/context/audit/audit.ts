import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { isProductCode, languageOf } from '../files/kinds';
import { listFiles, pathIn } from '../files/list';
import { startsOf } from '../graph/names';
import { reachedByTests } from '../graph/tests';
import { updateIndex } from '../store/update';
import { complexity, secrets, undocumented, untested, type Observation } from './checks';

export const SEVERITIES = ['high', 'medium', 'low'] as const;

export interface AuditFinding extends Omit<Observation, 'identity'> {
  /** The same for the same finding, wherever in its file it moves. */
  readonly fingerprint: string;
}

/** The findings in the project, or in these files and folders of it. The most severe come first. */
export async function audit(
  project: string,
  options: { files?: readonly string[] } = {},
): Promise<AuditFinding[]> {
  const files = listFiles(project);
  const asked = new Set(
    (options.files ?? ['']).flatMap((file) => pathIn(project, resolve(project, file)) ?? []),
  );
  const wanted = files.filter((path) => ['', ...startsOf(path)].some((each) => asked.has(each)));
  const code = new Set(wanted.filter(isProductCode));
  const index = await updateIndex(project, {
    files,
    only: (path) => code.size > 0 && languageOf(path) !== undefined,
  });
  const reached = reachedByTests(index);
  const observations = [
    ...wanted.flatMap((path) => secrets(project, path)),
    ...index.entries
      .filter(({ path }) => code.has(path))
      .flatMap((entry) => [...complexity(entry), ...untested(entry, reached), ...undocumented(entry)]),
  ];
  return withFingerprints(observations).sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
}

function withFingerprints(observations: readonly Observation[]): AuditFinding[] {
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
