import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Change } from '../components/plan';
import type { Template } from '../components/template';

const SCHEME = 'tackle-preview';

/** Shows texts that are not on disk, read-only, in the editor's own diff views. */
export class Previews implements vscode.Disposable {
  private readonly texts: string[] = [];
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => this.texts[Number(query)],
  });

  async showChanges(title: string, changes: readonly Change[]): Promise<void> {
    const sides = changes.map(({ path, before, after }) => [
      vscode.Uri.file(path),
      before && this.uriOf(path, before.text),
      after === undefined ? undefined : this.uriOf(path, after),
    ]);
    await vscode.commands.executeCommand('vscode.changes', title, sides);
  }

  /** The live file is on the right, where it can be edited. */
  async compareWithShipped(
    path: string,
    { text, version }: Pick<Template, 'text' | 'version'>,
  ): Promise<void> {
    const title = `${basename(path)}: shipped ${version} ↔ yours`;
    await vscode.commands.executeCommand(
      'vscode.diff',
      this.uriOf(path, text),
      vscode.Uri.file(path),
      title,
      { preview: false },
    );
  }

  dispose(): void {
    this.provider.dispose();
  }

  private uriOf(path: string, text: string): vscode.Uri {
    if (!this.texts.includes(text)) this.texts.push(text);
    return vscode.Uri.file(path).with({ scheme: SCHEME, query: String(this.texts.indexOf(text)) });
  }
}
