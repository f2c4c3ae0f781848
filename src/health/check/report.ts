import { join } from 'node:path';
import { readTestFiles } from '../../analysis/hook-tests/cases';
import { maxBytesOf } from '../../analysis/inventory/fields';
import type { Inventory } from '../../analysis/inventory/model';
import { configProblems, isIgnored } from '../../analysis/rules/config';
import { positionOf, type Finding, type Fix, type Severity } from '../../analysis/rules/rule';
import type { ProjectContext } from '../../hosts/host';
import type { HostId } from '../../hosts/registry';
import { readConfig } from '../../packs/workflow/config/parse';
import { TESTS_FOLDER } from '../../platform/layout';
import type { Source, Span } from '../../platform/text';

/** A finding in any file: also in one that cannot be read, or in the configuration. */
export interface Report {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly source: Source;
  readonly span: Span;
  readonly hosts: readonly HostId[];
  readonly fixes?: readonly Fix[];
}

export function reportOf(finding: Finding): Report {
  const { rule, severity, message, file, fixes } = finding;
  return { rule, severity, message, ...positionOf(finding), hosts: [file.host.id], fixes };
}

export function configReports(context: ProjectContext): Report[] {
  const { project, outerProject = project, disk } = context;
  // A file that does not parse is among the other problems already.
  const ofWorkflow = readConfig({ project: outerProject, disk })
    .faults.filter(({ isUnread }) => !isUnread)
    .map((fault) => ({ ...fault, severity: 'error' as const }));
  return [...configProblems(context), ...ofWorkflow].map((problem) => ({
    ...problem,
    rule: 'config',
    hosts: [],
  }));
}

export function hookTestReports(context: ProjectContext): Report[] {
  return readTestFiles(context.disk, join(context.project, TESTS_FOLDER))
    .filter(({ path }) => !isIgnored(path, context))
    .flatMap(({ faults }) =>
      faults.map((fault) => ({ ...fault, rule: 'hook-test', severity: 'error', hosts: [] })),
    );
}

/** One for each file that could not be read and is not ignored. Its `source` has no text. */
export function unreadableReports(inventory: Inventory): Report[] {
  return inventory.unreadable
    .filter(({ path }) => !isIgnored(path, inventory))
    .flatMap(({ path, problem, place }) =>
      [...inventory.setups]
        .filter(([, { places }]) => places.includes(place))
        .map(([host]): Report => {
          const stats = inventory.disk.stat(path);
          const isTooBig = (stats?.size ?? 0) > maxBytesOf({ host, place });
          const dropped = isTooBig ? 'a file of this size' : place.declared && !stats && 'the agent';
          const outcome = dropped ? `${host.title} drops ${dropped}` : 'Tackle cannot check it';
          return {
            rule: 'unreadable',
            severity: dropped ? 'error' : 'warning',
            message: `This file ${problem}. ${outcome}.`,
            source: { path, text: '' },
            span: { start: 0, end: 0 },
            hosts: [host.id],
          };
        }),
    );
}
