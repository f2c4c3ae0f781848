import * as vscode from 'vscode';
import { isError } from '../../../analysis/status/remark';
import { fits, isSet, type RowFilter } from '../../../health/rows/filter';
import { isHealthyWithWarnings, needsAttention, tally, type Row } from '../../../health/rows/model';
import { hostTitle } from '../../../hosts/registry';
import { count } from '../../../platform/text';
import type { Clicks } from '../clicks';
import type { Project, Projects } from '../projects';
import type { HealthNode } from './node';
import { HealthTree } from './tree';

const VIEW = 'tackle.health';

/** The tree, with the badge and status item that sum it up. */
export class HealthView implements vscode.Disposable {
  readonly tree: HealthTree;
  private readonly view: vscode.TreeView<HealthNode>;
  private readonly status = vscode.window.createStatusBarItem(
    'tackle.status',
    vscode.StatusBarAlignment.Left,
  );
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly projects: Projects,
    clicks: Clicks,
  ) {
    this.tree = new HealthTree(projects, clicks);
    this.view = vscode.window.createTreeView(VIEW, { treeDataProvider: this.tree, showCollapseAll: true });
    this.status.name = 'Tackle';
    this.status.command = `${VIEW}.focus`;
    this.listener = projects.onDidChange(() => {
      this.showSummary();
      this.showFilter();
    });
  }

  setFilter(filter: RowFilter): void {
    this.tree.filter = filter;
    this.showFilter();
  }

  /** Opens the groups above a row, and selects it. A filter that hides it is cleared. */
  async reveal(project: string, id: string): Promise<void> {
    const row = this.projects.at(project)?.health.rows.find((each) => each.id === id);
    if (row && !fits(row, this.tree.filter)) this.setFilter({});
    const node = row && this.tree.nodeOf(row);
    if (node) await this.view.reveal(node, { expand: true });
  }

  dispose(): void {
    vscode.Disposable.from(this.listener, this.view, this.status, this.tree).dispose();
  }

  private showSummary(): void {
    const { all } = this.projects;
    const { view, status } = this;
    const rows = all.flatMap(({ health }) => health.rows);
    const [faults, suspects] = [faultCount(all), new Set(rows.filter(isSuspect).map(keyOf)).size];
    const { icon, summary } = headline(faults, suspects, rows);
    view.badge = { value: faults + suspects, tooltip: summary };
    status.text = `$(${icon}) Tackle${faults + suspects > 0 ? `: ${faults + suspects}` : ''}`;
    status.tooltip = `Hooks, skills and agents: ${tally(rows) || summary}`;
    status.accessibilityInformation = { label: `Tackle: ${summary}` };
    if (rows.length + faults > 0) status.show();
    else status.hide();
    setContext('scanned', true);
    setContext(
      'installed',
      all.some(({ health }) => health.isInstalled),
    );
  }

  private showFilter(): void {
    const { filter } = this.tree;
    const { problem = [], host = [], kind = [] } = filter;
    const rows = this.projects.all.flatMap(({ health }) => health.rows);
    const shown = rows.filter((row) => fits(row, filter));
    const choices = [...problem, ...host.map(hostTitle), ...kind].join(', ');
    this.view.message = isSet(filter) ? `Showing ${shown.length} of ${rows.length}: ${choices}` : undefined;
    setContext('filtered', isSet(filter));
  }
}

function setContext(key: string, value: boolean): void {
  void vscode.commands.executeCommand('setContext', `tackle.${key}`, value);
}

function headline(faults: number, suspects: number, rows: readonly Row[]): { icon: string; summary: string } {
  const suspected = suspects > 0 ? [`${suspects} suspect`] : [];
  if (faults > 0) return { icon: 'error', summary: [count(faults, 'problem'), ...suspected].join(', ') };
  if (suspected[0]) return { icon: 'warning', summary: suspected[0] };
  if (rows.some(({ state }) => state === 'outdated'))
    return { icon: 'arrow-circle-up', summary: 'updates available' };
  const inactive = rows.filter(({ state }) => state === 'inactive').length;
  if (inactive > 0) return { icon: 'debug-pause', summary: `${inactive} inactive` };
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
