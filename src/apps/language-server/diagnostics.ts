import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DiagnosticSeverity, type Connection, type Diagnostic } from 'vscode-languageserver';
import { inventoryAround } from '../../health/check/around';
import { discoverBeside, type Share } from '../../health/check/discovery';
import { mergeAcrossHosts } from '../../health/check/merge-across-hosts';
import { configReports, hookTestReports, unreadableReports, type Report } from '../../health/check/report';
import { taskReports } from '../../health/check/task-reports';
import { grouped } from '../../platform/grouped';
import { TASKS_FOLDER } from '../../platform/layout';
import { isInside } from '../../platform/paths';
import { rangeOf, uriOf } from './positions';
import { distinct, reportsFrom, reportsOnScript } from './reports';
import { pathOf, type Workspace } from './workspace';

const SEVERITIES = { error: 'Error', warning: 'Warning', info: 'Information' } as const;

/** Checks the edited file at each keystroke, and everything once typing pauses or the disk changes. */
export function publishDiagnostics(connection: Connection, workspace: Workspace): void {
  const published = new Map<string, { uri: string; diagnostics: Diagnostic[] }>();
  const publish = (path: string, reports: readonly Report[], uri = uriOf(path), version?: number): void => {
    const diagnostics = distinct(reports).map(diagnosticOf);
    // A new version always gets its answer, since a client may wait for it.
    if (version === undefined && isDeepStrictEqual(diagnostics, published.get(path)?.diagnostics ?? []))
      return;
    published.set(path, { uri, diagnostics });
    void connection.sendDiagnostics({ uri, version, diagnostics });
  };
  /** Also those in the scripts of its hooks. */
  const reportsFor = (uri: string, path: string): Report[] => {
    const ofScript = workspace.withScript({ uri }, reportsOnScript);
    if (ofScript) return ofScript;
    const context = workspace.contextFor(path);
    const inventory = inventoryAround(context, path);
    const ofProject = [
      ...configReports(context),
      ...hookTestReports(context),
      ...(isInside(join(context.project, TASKS_FOLDER), path) ? taskReports(context) : []),
    ];
    const share = inventory && {
      inventory,
      files: inventory.files,
      unreadable: unreadableReports(inventory),
    };
    return [...ofProject.filter(isOn(path)), ...(share ? reportsIn(share, (each) => each === path) : [])];
  };

  workspace.onDidEdit(({ uri, version }) => {
    const path = pathOf(uri);
    if (path) publish(path, reportsFor(uri, path).filter(isOn(path)), uri, version);
  });
  workspace.onDidSettle(() => {
    const open = new Map(workspace.openDocuments.map(({ uri }) => [pathOf(uri) ?? '', uri]));
    const ofProjects = workspace.projects.flatMap((context) => [
      ...configReports(context),
      ...hookTestReports(context),
      ...taskReports(context),
      // The user's own files and plugins are reported while they are open.
      ...discoverBeside(workspace.inventoryOf(context)).shares.flatMap((share) =>
        reportsIn(share, (path) => isInside(context.project, path)),
      ),
    ]);
    const ofOpen = new Map(Array.from(open, ([path, uri]) => [path, reportsFor(uri, path)]));
    const byPath = grouped([...ofProjects, ...[...ofOpen.values()].flat()], ({ source }) => [source.path]);
    for (const path of new Set([...published.keys(), ...byPath.keys()])) {
      const reports = ofOpen.get(path)?.filter(isOn(path)) ?? byPath.get(path) ?? [];
      publish(path, reports, open.get(path) ?? published.get(path)?.uri);
    }
  });
}

function isOn(path: string): (report: Report) => boolean {
  return ({ source }) => source.path === path;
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

function reportsIn({ inventory, files, unreadable }: Share, isWanted: (path: string) => boolean): Report[] {
  const wanted = ({ source }: Pick<Report, 'source'>): boolean => isWanted(source.path);
  return [
    ...reportsFrom(files.filter(wanted), inventory),
    ...mergeAcrossHosts(unreadable.filter(wanted), inventory.disk),
  ];
}
