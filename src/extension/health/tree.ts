import type * as vscode from 'vscode';
import type { Projects } from '../projects';
import type { HealthNode } from './node';
import { folderNode, projectNodes } from './project-nodes';

export class HealthTree implements vscode.TreeDataProvider<HealthNode> {
  readonly onDidChangeTreeData: vscode.Event<void>;

  constructor(private readonly projects: Projects) {
    this.onDidChangeTreeData = projects.onDidChange;
  }

  getTreeItem({ item }: HealthNode): vscode.TreeItem {
    return item;
  }

  getChildren(node?: HealthNode): HealthNode[] {
    if (node) return [...(node.children ?? [])];
    const { all } = this.projects;
    // An empty tree gives way to the welcome view.
    if (all.every(({ health }) => health.rows.length + health.notices.length === 0)) return [];
    return all.length > 1 ? all.map(folderNode) : all.flatMap(({ health }) => projectNodes(health));
  }
}
