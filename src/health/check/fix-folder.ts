import type { Fix } from '../../analysis/rules/rule';
import type { ProjectContext } from '../../hosts/host';
import { applyChanges } from '../../platform/apply-changes';
import { validateChanges, type ChangeScope } from '../../platform/change-guards';
import { messageOf } from '../../platform/errors';
import { pathsOf, type TextEdit } from '../../platform/file-change';
import { ancestors, resolveSymlinks } from '../../platform/paths';
import type { Edit } from '../../platform/text';
import { checkFolder, type Result } from './check-folder';
import type { Report } from './report';

/** Far more than any real file needs. It ends two fixes that undo each other. */
const MAX_PASSES = 100;

export interface Repair {
  readonly report: Report;
  readonly fix: Fix;
  /** Why it was not applied. */
  readonly refusal?: string;
}

export interface FixResult extends Result {
  readonly repairs: readonly Repair[];
}

/** Applies the fixes that need no review until none is left, and says what is still wrong. */
export function fixFolder(context: ProjectContext, folder: string): FixResult {
  const applied: Repair[] = [];
  for (let pass = 1; ; pass++) {
    const result = checkFolder(context, folder);
    const tried = pass <= MAX_PASSES ? runPass(result.reports, { project: folder }) : [];
    const done = tried.filter(({ refusal }) => refusal === undefined);
    if (done.length === 0) return { ...result, repairs: [...applied, ...tried] };
    for (const repair of done) applied.push(repair);
    context.disk.refresh();
    context.disk.refreshSearches();
  }
}

/** Fixes that only edit one file are written together. Any other has its files to itself for the pass. */
function runPass(reports: readonly Report[], scope: ChangeScope): Repair[] {
  const tried: Repair[] = [];
  const taken = new Claims();
  const batches = new Map<string, { repairs: Repair[]; first: TextEdit; edits: Edit[] }>();
  for (const report of reports) {
    const fix = report.fixes?.find(({ needsReview }) => !needsReview);
    if (!fix) continue;
    const edit = onlyEdit(fix);
    const batch = edit && batches.get(edit.path);
    if (edit && batch) {
      if (edit.edits.some((each) => batch.edits.some((other) => touch(each, other)))) continue;
      batch.repairs.push({ report, fix });
      batch.edits.push(...edit.edits);
      continue;
    }
    const paths = fix.changes.flatMap(pathsOf);
    if (taken.hasAny(paths)) continue;
    const refusal = failureOf(() => (edit ? validateChanges : applyChanges)(scope, fix.changes));
    if (refusal === undefined) taken.add(paths);
    if (edit && refusal === undefined)
      batches.set(edit.path, { repairs: [{ report, fix }], first: edit, edits: [...edit.edits] });
    else tried.push({ report, fix, refusal });
  }
  const written = Array.from(batches.values(), ({ repairs, first, edits }) => {
    const refusal = failureOf(() => applyChanges(scope, [{ ...first, edits }]));
    return repairs.map((repair) => ({ ...repair, refusal }));
  });
  return [...tried, ...written.flat()];
}

function onlyEdit({ changes: [first, ...others] }: Fix): TextEdit | undefined {
  return first?.kind === 'edit' && others.length === 0 ? first : undefined;
}

function touch(a: Edit, b: Edit): boolean {
  return a.start <= b.end && b.start <= a.end;
}

function failureOf(action: () => unknown): string | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** The files and folders that a pass changes, by whichever link they are reached. */
class Claims {
  private readonly paths = new Set<string>();
  private readonly holders = new Set<string>();

  add(paths: readonly string[]): void {
    for (const path of paths.map((each) => resolveSymlinks(each))) {
      this.paths.add(path);
      for (const folder of ancestors(path)) this.holders.add(folder);
    }
  }

  hasAny(paths: readonly string[]): boolean {
    return paths
      .map((path) => resolveSymlinks(path))
      .some((path) => this.holders.has(path) || ancestors(path).some((folder) => this.paths.has(folder)));
  }
}
