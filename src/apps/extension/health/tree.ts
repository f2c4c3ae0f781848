import * as vscode from 'vscode';
import type { RowFilter } from '../../../health/rows/filter';
import type { Row } from '../../../health/rows/model';
import type { Clicks } from '../clicks';
import type { Projects } from '../projects';
import { Workflows } from '../workflow/workflows';
import type { HealthNode } from './node';
import { folderNode, projectNodes } from './project-nodes';

export class HealthTree implements vscode.TreeDataProvider<HealthNode>, vscode.Disposable {
  readonly onDidChangeTreeData: vscode.Event<void>;
  private readonly workflows: Workflows;
  private readonly filtered = new vscode.EventEmitter<void>();
  private readonly parents = new WeakMap<HealthNode, HealthNode | undefined>();
  private currentFilter: RowFilter = {};

  constructor(
    private readonly projects: Projects,
    clicks: Clicks,
  ) {
    this.workflows = new Workflows(projects);
    this.onDidChangeTreeData = clicks.delay((listener) =>
      vscode.Disposable.from(
        projects.onDidChange(listener),
        this.workflows.onDidChange(listener),
        this.filtered.event(listener),
      ),
    );
  }

  get filter(): RowFilter {
    return this.currentFilter;
  }

  set filter(filter: RowFilter) {
    this.currentFilter = filter;
    this.filtered.fire();
  }

  getTreeItem({ item }: HealthNode): vscode.TreeItem {
    return item;
  }

  getChildren(parent?: HealthNode): HealthNode[] {
    const children = parent ? [...(parent.children ?? [])] : this.roots();
    for (const child of children) this.parents.set(child, parent);
    return children;
  }

  getParent(node: HealthNode): HealthNode | undefined {
    return this.parents.get(node);
  }

  /** The line of a row as the projects have it now, whether or not its group is open. */
  nodeOf(row: Row, parent?: HealthNode): HealthNode | undefined {
    const node = this.getChildren(parent).find((each) => each.row === row || each.rows?.includes(row));
    return node?.rows ? this.nodeOf(row, node) : node;
  }

  dispose(): void {
    this.workflows.dispose();
    this.filtered.dispose();
  }

  private roots(): HealthNode[] {
    const { all } = this.projects;
    // An empty tree gives way to the welcome view.
    if (all.every(({ health }) => health.rows.length + health.notices.length === 0)) return [];
    return all.flatMap((project) => {
      const nodes = projectNodes(project.health, this.filter, this.workflows.at(project.context.project));
      return all.length > 1 ? folderNode(project, nodes) : nodes;
    });
  }
}
