import * as vscode from 'vscode';
import type { Projects } from '../projects';
import { Workflows } from '../workflow/workflows';
import type { HealthNode } from './node';
import { folderNode, projectNodes } from './project-nodes';

export class HealthTree implements vscode.TreeDataProvider<HealthNode>, vscode.Disposable {
  private readonly workflows: Workflows;

  constructor(private readonly projects: Projects) {
    this.workflows = new Workflows(projects);
  }

  readonly onDidChangeTreeData: vscode.Event<void> = (listener, self?: unknown) =>
    vscode.Disposable.from(
      this.projects.onDidChange(listener, self),
      this.workflows.onDidChange(listener, self),
    );

  getTreeItem({ item }: HealthNode): vscode.TreeItem {
    return item;
  }

  getChildren(node?: HealthNode): HealthNode[] {
    if (node) return [...(node.children ?? [])];
    const { all } = this.projects;
    // An empty tree gives way to the welcome view.
    if (all.every(({ health }) => health.rows.length + health.notices.length === 0)) return [];
    return all.flatMap((project) => {
      const workflow = this.workflows.at(project.context.project);
      return all.length > 1 ? folderNode(project, workflow) : projectNodes(project.health, workflow);
    });
  }

  dispose(): void {
    this.workflows.dispose();
  }
}
