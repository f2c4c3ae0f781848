import * as vscode from 'vscode';
import { isError } from '../../../analysis/status/remark';
import { isHealthyWithWarnings, needsAttention, tally, type Row } from '../../../health/rows/model';
import { count } from '../../../platform/text';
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
    const [faults, suspects] = [faultCount(all), new Set(rows.filter(isSuspect).map(keyOf)).size];
    const { icon, summary } = headline(faults, suspects, rows);
    view.badge = { value: faults + suspects, tooltip: summary };
    status.text = `$(${icon}) Tackle${faults + suspects > 0 ? `: ${faults + suspects}` : ''}`;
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

function headline(faults: number, suspects: number, rows: readonly Row[]): { icon: string; summary: string } {
  const suspected = suspects > 0 ? [`${suspects} suspect`] : [];
  if (faults > 0) return { icon: 'error', summary: [count(faults, 'problem'), ...suspected].join(', ') };
  if (suspected[0]) return { icon: 'warning', summary: suspected[0] };
  if (rows.some(({ state }) => state === 'outdated'))
    return { icon: 'arrow-circle-up', summary: 'updates available' };
  const warned = rows.filter(isHealthyWithWarnings).length;
  return { icon: 'pass', summary: warned > 0 ? `${warned} with warnings` : 'all is well' };
}

/** One that is failing counts as a fault. */
function isSuspect(row: Row): boolean {
  return row.state === 'suspect' && !needsAttention(row);
}

/** The user's own hooks and skills show in every folder, and count once. */
function keyOf({ location, id }: Row): string {
  return `${location.file} ${id}`;
}

function faultCount(projects: readonly Project[]): number {
  const faults = projects.flatMap(({ health }) => [
    ...health.rows.filter(needsAttention).map(keyOf),
    ...health.notices.filter(isError).map(({ location, title }) => location?.file ?? title),
  ]);
  return new Set(faults).size;
}
