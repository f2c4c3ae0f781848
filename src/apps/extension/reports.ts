import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../platform/errors';
import { commandsIn } from './equivalents';

const SCHEME = 'tackle-report';
const FILE_AND_LINE = /(?<!\S)(\S{1,500})(?::(\d+)|(?<=\.log))\b/g;

/** Shows results as read-only plain text, in which each `file:line`, log's path and named command is a link. */
export class Reports implements vscode.Disposable {
  private readonly reports = new Map<string, { text: string; project: string }>();
  /** For each title, the work that was started last. */
  private readonly latest = new Map<string, Promise<string>>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly registrations = vscode.Disposable.from(
    this.changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: ({ path }) => this.reports.get(path)?.text,
    }),
    vscode.languages.registerDocumentLinkProvider(
      { scheme: SCHEME },
      { provideDocumentLinks: (document) => [...this.linksIn(document), ...commandLinksIn(document)] },
    ),
  );

  /** A report takes the place of the last one with its title. */
  async show(
    title: string,
    text: string,
    project: string,
    viewColumn = vscode.ViewColumn.Beside,
  ): Promise<void> {
    const uri = this.write(title, text, project);
    const document = await vscode.languages.setTextDocumentLanguage(
      await vscode.workspace.openTextDocument(uri),
      SCHEME,
    );
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    await vscode.window.showTextDocument(document, {
      viewColumn: shown?.viewColumn ?? viewColumn,
      preserveFocus: true,
      preview: false,
    });
  }

  /** Shows what `work` comes to. No older result stays on screen if it fails, or arrives after it. */
  async showResult(
    title: string,
    project: string,
    work: () => string | Promise<string>,
    viewColumn?: vscode.ViewColumn,
  ): Promise<void> {
    const result = Promise.resolve().then(work);
    this.latest.set(title, result);
    try {
      const text = await result;
      if (this.latest.get(title) === result) await this.show(title, text, project, viewColumn);
    } catch (error) {
      if (this.latest.get(title) === result) this.write(title, `No result. ${messageOf(error)}`, project);
      throw error;
    }
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private write(title: string, text: string, project: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: title });
    this.reports.set(uri.path, { text, project });
    this.changed.fire(uri);
    return uri;
  }

  private linksIn(document: vscode.TextDocument): vscode.DocumentLink[] {
    const { project = '' } = this.reports.get(document.uri.path) ?? {};
    return Array.from(document.getText().matchAll(FILE_AND_LINE)).flatMap(
      ({ 0: whole, 1: name = '', 2: line = '1', index }) => {
        const path = resolve(project, name);
        const range = new vscode.Range(document.positionAt(index), document.positionAt(index + whole.length));
        return existsSync(path)
          ? new vscode.DocumentLink(range, vscode.Uri.file(path).with({ fragment: `L${line}` }))
          : [];
      },
    );
  }
}

function commandLinksIn(document: vscode.TextDocument): vscode.DocumentLink[] {
  return commandsIn(document.getText()).map(({ command, start, end }) => {
    const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
    return new vscode.DocumentLink(range, vscode.Uri.parse(`command:${command}`));
  });
}
