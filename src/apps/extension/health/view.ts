import * as vscode from 'vscode';
import { isError } from '../../../analysis/status/remark';
import { count } from '../../../platform/text';
import { needsAttention, tally } from '../../../health/rows/model';
import type { Clicks } from '../clicks';
import type { Project, Projects } from '../projects';
import { HealthTree } from './tree';

const VIEW = 'tackle.health';

/** The tree, with the badge and status item that sum it up. */
export function showHealth(projects: Projects, clicks: Clicks): vscode.Disposable & { tree: HealthTree } {
  const tree = new HealthTree(projects, clicks);
  const view = vscode.window.createTreeView(VIEW, { treeDataProvider: tree, showCollapseAll: true });
  const status = vscode.window.createStatusBarItem('tackle.status', vscode.StatusBarAlignment.Left);
  status.name = 'Tackle';
  status.command = `${VIEW}.focus`;

  const listener = projects.onDidChange(() => {
    const { all } = projects;
    const rows = all.flatMap(({ health }) => health.rows);
    const faults = faultCount(all);
    const hasUpdates = rows.some(({ state }) => state === 'outdated');
    const summary = faults > 0 ? count(faults, 'problem') : hasUpdates ? 'updates available' : 'all is well';
    view.badge = { value: faults, tooltip: summary };
    status.text =
      faults > 0 ? `$(error) Tackle: ${faults}` : `$(${hasUpdates ? 'arrow-circle-up' : 'pass'}) Tackle`;
    status.tooltip = `Hooks, skills and agents: ${tally(rows) || summary}`;
    status.accessibilityInformation = { label: `Tackle: ${summary}` };
    if (rows.length + faults > 0) status.show();
    else status.hide();
    void vscode.commands.executeCommand('setContext', 'tackle.scanned', true);
    void vscode.commands.executeCommand(
      'setContext',
      'tackle.installed',
      all.some(({ health }) => health.isInstalled),
    );
  });
  return Object.assign(vscode.Disposable.from(view, status, listener), { tree });
}

/** The user's own hooks and skills show in every folder, and count once. */
function faultCount(projects: readonly Project[]): number {
  const faults = projects.flatMap(({ health }) => [
    ...health.rows.filter(needsAttention).map(({ location, id }) => `${location.file} ${id}`),
    ...health.notices.filter(isError).map(({ location, title }) => location?.file ?? title),
  ]);
  return new Set(faults).size;
}
