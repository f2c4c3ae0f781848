import * as vscode from 'vscode';
import type { Clicks } from '../clicks';
import type { Projects } from '../projects';
import { Workflows } from '../workflow/workflows';
import type { HealthNode } from './node';
import { folderNode, projectNodes } from './project-nodes';

export class HealthTree implements vscode.TreeDataProvider<HealthNode>, vscode.Disposable {
  readonly onDidChangeTreeData: vscode.Event<void>;
  private readonly workflows: Workflows;

  constructor(
    private readonly projects: Projects,
    clicks: Clicks,
  ) {
    this.workflows = new Workflows(projects);
    this.onDidChangeTreeData = clicks.delay((listener) =>
      vscode.Disposable.from(projects.onDidChange(listener), this.workflows.onDidChange(listener)),
    );
  }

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
