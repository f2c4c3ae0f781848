import * as vscode from 'vscode';
import {
  byNeed,
  groupOf,
  needsAttention,
  standsOut,
  tally,
  type Health,
  type Row,
} from '../../../health/rows/model';
import { oneLine } from '../../../platform/text';
import type { Project } from '../projects';
import type { Workflow } from '../workflow/workflows';
import { hookTimeNode } from './hook-time-node';
import type { HealthNode } from './node';
import { noticeNode, rowNode } from './row-node';
import { workflowNode } from './workflow-nodes';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** A longer group starts closed, unless something in it is wrong. */
const MAX_OPEN_ROWS = 20;

const KIND_TITLES = { hook: 'Hooks', skill: 'Skills', agent: 'Agents', script: 'Scripts' } as const;

/** In a workspace of several folders, each gets a node. */
export function folderNode({ name, health }: Project, workflow?: Workflow): HealthNode {
  const item = new vscode.TreeItem(name, Expanded);
  item.id = health.project;
  item.iconPath = new vscode.ThemeIcon('root-folder');
  item.description = tally(health.rows);
  item.contextValue = health.isInstalled ? 'installed' : undefined;
  return { item, project: health.project, children: projectNodes(health, workflow) };
}

export function projectNodes(
  { project, isInstalled, notices, rows, hookTimes = [] }: Health,
  workflow?: Workflow,
): HealthNode[] {
  // Groups with a fault come first, so that healthy rows cannot push it out of sight.
  const groups = [
    ...new Set([...rows.filter(needsAttention), ...rows.filter(standsOut), ...rows].map(groupOf)),
  ].map((group) => {
    const members = rows.filter((row) => groupOf(row) === group);
    const kinds = Object.entries(KIND_TITLES).flatMap(([kind, title]) => {
      const ofKind = members.filter((row) => row.kind === kind).sort(byNeed);
      const children = ofKind.map((row) => rowNode(project, row));
      return ofKind.length > 0
        ? { item: heading([project, group, title], ofKind, MAX_OPEN_ROWS), project, children }
        : [];
    });
    const item = heading([project, group], members, Infinity);
    item.description = tally(members);
    item.contextValue = members.some(({ component }) => component) ? 'installed' : undefined;
    return { item, project, children: kinds };
  });
  return [
    ...notices.map((notice) => noticeNode(project, notice)),
    ...(isInstalled ? [] : [installNode(project)]),
    ...(workflow ? [workflowNode(project, workflow)] : []),
    ...groups,
    ...hookTimes.map((time) => hookTimeNode(project, time)),
  ];
}

function heading(path: readonly string[], rows: readonly Row[], maxOpen: number): vscode.TreeItem {
  const item = new vscode.TreeItem(
    oneLine(path.at(-1) ?? ''),
    rows.length <= maxOpen || rows.some(standsOut) ? Expanded : Collapsed,
  );
  item.id = ['heading', ...path].join('\0');
  item.description = String(rows.length);
  return item;
}

/** The welcome view shows only in an empty tree, and most people have a skill or two already. */
function installNode(project: string): HealthNode {
  const item = new vscode.TreeItem('Install Components');
  item.description = 'for a live timeline of what the agent does';
  item.iconPath = new vscode.ThemeIcon('desktop-download');
  item.contextValue = 'notInstalled';
  item.command = { title: 'Install', command: 'tackle.install', arguments: [{ project }] };
  return { item, project };
}
