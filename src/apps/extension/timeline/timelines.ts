import * as vscode from 'vscode';
import type { Previews } from '../previews';
import type { Project, Projects } from '../projects';
import { pageHtml } from './page';
import { connectPanel } from './panel';

const VIEW_TYPE = 'tackle.timeline';

/** The open timelines, at most one for each project. */
export class Timelines implements vscode.Disposable {
  private readonly panels = new Map<string, vscode.WebviewPanel>();
  private readonly serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: (panel, state: { project?: string } | undefined) => {
      this.revive(panel, state?.project);
      return Promise.resolve();
    },
  });

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly projects: Projects,
    private readonly previews: Previews,
  ) {}

  open({ name, context: { project } }: Project): void {
    const open = this.panels.get(project);
    if (open) return open.reveal();
    const title = this.projects.all.length > 1 ? `Timeline: ${name}` : 'Timeline';
    // Keeping the page keeps the selection and the scroll position while another tab is in front.
    this.adopt(
      vscode.window.createWebviewPanel(VIEW_TYPE, title, vscode.ViewColumn.Active, {
        retainContextWhenHidden: true,
      }),
      project,
    );
  }

  dispose(): void {
    this.serializer.dispose();
  }

  private revive(panel: vscode.WebviewPanel, encodedProject = ''): void {
    const project = decodeURIComponent(encodedProject);
    this.projects.refresh();
    if (this.projects.at(project) && !this.panels.has(project)) this.adopt(panel, project);
    else panel.dispose();
  }

  private adopt(panel: vscode.WebviewPanel, project: string): void {
    const assets = vscode.Uri.joinPath(this.extensionUri, 'dist/webview');
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media/icon.png');
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    panel.webview.html = pageHtml(panel.webview, assets, project);
    connectPanel(panel, project, this.projects, this.previews);
    this.panels.set(project, panel);
    panel.onDidDispose(() => this.panels.delete(project));
  }
}
