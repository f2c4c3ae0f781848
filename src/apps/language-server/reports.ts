// What the editor shows of the rules' findings, and in which file.
import type { Inventory, InventoryFile } from '../../analysis/inventory/model';
import { checkFile } from '../../analysis/rules/check';
import { onCommand, type Finding } from '../../analysis/rules/rule';
import { mergeAcrossHosts } from '../../health/check/merge-across-hosts';
import { reportOf, type Report } from '../../health/check/report';
import { grouped } from '../../platform/grouped';
import type { OpenScript } from './workspace';

/** What is found in these files, and in the scripts of their hooks. */
export function reportsFrom(files: readonly InventoryFile[], inventory: Inventory): Report[] {
  const findings = files.flatMap((file) => checkFile(file, inventory)).flatMap(placesOf);
  return mergeAcrossHosts(findings.map(reportOf), inventory.disk);
}

/** They name the script as the editor does, also where a hook gets to it through a link. */
export function reportsOnScript({ hooks, path, context: { disk } }: OpenScript): Report[] {
  const renamed = <T extends { path: string }>(each: T): T =>
    disk.isSame(each.path, path) ? { ...each, path } : each;
  return Array.from(grouped(hooks, ({ inventory }) => [inventory]))
    .flatMap(([inventory, some]) => reportsFrom([...new Set(some.map(({ item }) => item.file))], inventory))
    .filter(({ source }) => disk.isSame(source.path, path))
    .map((report) => ({
      ...report,
      source: renamed(report.source),
      fixes: report.fixes?.map((fix) => ({ ...fix, changes: fix.changes.map(renamed) })),
    }));
}

/** Several files may lead to one fault in a script. */
export function distinct(reports: readonly Report[]): Report[] {
  return [...new Map(reports.map((report) => [`${report.span.start} ${report.message}`, report])).values()];
}

/** An error in a script also stands on the command that it stops. */
function placesOf(finding: Finding): Finding[] {
  return finding.inScript && finding.severity === 'error' ? [finding, onCommand(finding)] : [finding];
}
