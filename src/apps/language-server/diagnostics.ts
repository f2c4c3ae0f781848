import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DiagnosticSeverity, type Connection, type Diagnostic } from 'vscode-languageserver';
import { TASKS_FOLDER } from '../../platform/layout';
import { isInside } from '../../platform/paths';
import { mergeAcrossHosts } from '../../health/check/merge-across-hosts';
import { inventoryAround } from '../../health/check/around';
import { configReports, reportOf, unreadableReports, type Report } from '../../health/check/report';
import { taskReports } from '../../health/check/task-reports';
import type { Inventory } from '../../analysis/inventory/model';
import { scan } from '../../analysis/inventory/scan';
import { checkFile } from '../../analysis/rules/check';
import { onCommand } from '../../analysis/rules/rule';
import { rangeOf, uriOf } from './positions';
import { pathOf, type Workspace } from './workspace';

const SEVERITIES = { error: 'Error', warning: 'Warning', info: 'Information' } as const;

/** Checks the edited file at each keystroke, and everything once typing pauses or the disk changes. */
export function publishDiagnostics(connection: Connection, workspace: Workspace): void {
  const published = new Map<string, { uri: string; diagnostics: Diagnostic[] }>();
  const publish = (path: string, reports: readonly Report[], uri = uriOf(path), version?: number): void => {
    const diagnostics = reports.map(diagnosticOf);
    // A new version always gets its answer, since a client may wait for it.
    if (version === undefined && isDeepStrictEqual(diagnostics, published.get(path)?.diagnostics ?? []))
      return;
    published.set(path, { uri, diagnostics });
    void connection.sendDiagnostics({ uri, version, diagnostics });
  };
  const reportsOn = (path: string): Report[] => {
    const context = workspace.contextFor(path);
    const inventory = inventoryAround(context, path);
    return [
      ...configReports(context),
      ...(isInside(join(context.project, TASKS_FOLDER), path) ? taskReports(context) : []),
      ...(inventory ? reportsIn(inventory, (each) => each === path) : []),
    ].filter(({ source }) => source.path === path);
  };

  workspace.onDidEdit(({ uri, version }) => {
    const path = pathOf(uri);
    if (path) publish(path, reportsOn(path), uri, version);
  });
  workspace.onDidSettle(() => {
    const byPath = new Map(Array.from(published.keys(), (path) => [path, [] as Report[]]));
    for (const context of workspace.projects) {
      // The user's own files and plugins are reported while they are open.
      const isProjects = (path: string): boolean => isInside(context.project, path);
      for (const report of [
        ...configReports(context),
        ...taskReports(context),
        ...reportsIn(scan(context), isProjects),
      ]) {
        if (!byPath.has(report.source.path)) byPath.set(report.source.path, []);
        byPath.get(report.source.path)?.push(report);
      }
    }
    for (const path of workspace.openDocuments.flatMap(({ uri }) => pathOf(uri) ?? []))
      byPath.set(path, reportsOn(path));
    for (const [path, reports] of byPath) publish(path, reports, published.get(path)?.uri);
  });
}

export function diagnosticOf({ rule, severity, message, source, span }: Report): Diagnostic {
  return {
    range: rangeOf(source, span),
    severity: DiagnosticSeverity[SEVERITIES[severity]],
    code: rule,
    source: 'Tackle',
    message,
  };
}

function reportsIn(inventory: Inventory, isWanted: (path: string) => boolean): Report[] {
  const findings = inventory.files
    .filter(({ source }) => isWanted(source.path))
    .flatMap((file) => checkFile(file, inventory));
  const unreadable = unreadableReports(inventory).filter(({ source }) => isWanted(source.path));
  return mergeAcrossHosts([...findings.map(onCommand).map(reportOf), ...unreadable], inventory.disk);
}
