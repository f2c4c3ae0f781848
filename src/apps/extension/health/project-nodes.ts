import * as vscode from 'vscode';
import { isError } from '../../../analysis/status/remark';
import { fits, isSet, type RowFilter } from '../../../health/rows/filter';
import { tally, type Health } from '../../../health/rows/model';
import { count } from '../../../platform/text';
import type { Project } from '../projects';
import type { Workflow } from '../workflow/workflows';
import { groupNodes } from './group-nodes';
import { hookTimeNode } from './hook-time-node';
import type { HealthNode } from './node';
import { noticeNode } from './row-node';
import { workflowNode } from './workflow-nodes';

/** In a workspace of several folders, each gets a node. */
export function folderNode({ name, health }: Project, children: readonly HealthNode[]): HealthNode {
  const item = new vscode.TreeItem(name, vscode.TreeItemCollapsibleState.Expanded);
  const errors = health.notices.filter(isError).length;
  item.id = health.project;
  item.iconPath = new vscode.ThemeIcon('root-folder');
  item.description = [errors > 0 && count(errors, 'problem'), tally(health.rows)].filter(Boolean).join(', ');
  item.contextValue = health.isInstalled ? 'installed' : undefined;
  return { item, project: health.project, rows: health.rows, children };
}

/** A filter never hides a notice, which may stand for the rows that a broken file lacks. */
export function projectNodes(
  { project, isInstalled, notices, rows, hookTimes = [] }: Health,
  filter: RowFilter,
  workflow?: Workflow,
): HealthNode[] {
  const drawing = { project, key: JSON.stringify(filter), opensAll: Boolean(filter.problem?.length) };
  const groups = groupNodes(
    drawing,
    rows.filter((row) => fits(row, filter)),
  );
  const noticeNodes = notices.map((notice) => noticeNode(project, notice));
  if (isSet(filter)) return [...noticeNodes, ...groups];
  return [
    ...noticeNodes,
    ...(isInstalled ? [] : [installNode(project)]),
    ...(workflow ? [workflowNode(project, workflow)] : []),
    ...groups,
    ...hookTimes.map((time) => hookTimeNode(project, time)),
  ];
}

/** The welcome view shows only in an empty tree, and most people have a skill or two already. */
function installNode(project: string): HealthNode {
  const item = new vscode.TreeItem('Install Components');
  item.description = 'for tasks, code search and handoffs';
  item.iconPath = new vscode.ThemeIcon('desktop-download');
  item.contextValue = 'notInstalled';
  item.command = { title: 'Install', command: 'tackle.install', arguments: [{ project }] };
  return { item, project };
}
