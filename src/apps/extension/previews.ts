import { basename } from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../../platform/errors';
import { textAfter } from '../../platform/file-change';
import { usersFirst, type PlannedChange } from '../../setup/components/plan';
import type { Template } from '../../setup/components/template';

const SCHEME = 'tackle-preview';

interface Offer {
  /** Of its tab. */
  readonly title: string;
  readonly verb: string;
  readonly apply: () => Promise<void>;
}

/** Shows texts that are not on disk, read-only, in the editor's own diff views. */
export class Previews implements vscode.Disposable {
  /** By a random id, since the editor restores its tabs after a reload and they must not get another's text. */
  private readonly texts = new Map<string, string>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) =>
      this.texts.get(query) ?? 'This text is not stored. Open it again from Tackle.',
  });

  private offered?: Offer;
  private readonly tabListeners = [
    vscode.window.tabGroups.onDidChangeTabs(() => this.showButton()),
    vscode.window.tabGroups.onDidChangeTabGroups(() => this.showButton()),
  ];

  /** Shows changes with a button in the title bar, which unlike a notification stays while the user reads. */
  async offer(verb: string, changes: readonly PlannedChange[], apply: () => Promise<void>): Promise<void> {
    // Left open, an earlier preview would show one thing and apply another.
    await this.closeOffer();
    this.offered = { title: `Tackle: ${verb} (preview)`, verb, apply };
    await this.showChanges(this.offered.title, changes);
    this.showButton();
  }

  /** A notification names its own offer, since it may outlive it. */
  async accept(apply = this.offered?.apply): Promise<void> {
    if (!apply || apply !== this.offered?.apply)
      throw new Refusal('This preview has been applied or replaced already.');
    // The only way to take down the message that offered it.
    await vscode.commands.executeCommand('notifications.hideToasts');
    // After a refusal, as for an unsaved file, the preview is still there to try again.
    await apply();
    await this.closeOffer();
  }

  async showChanges(title: string, changes: readonly PlannedChange[]): Promise<void> {
    const sides = usersFirst(changes).map((change) => [
      vscode.Uri.file(change.path),
      change.before && this.uriOf(change.path, change.before.text),
      change.kind === 'edit' ? this.uriOf(change.path, textAfter(change)) : undefined,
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

  /** The editor stores the address, and never the text. */
  uriOf(path: string, text: string): vscode.Uri {
    const id = [...this.texts].find(([, known]) => known === text)?.[0] ?? crypto.randomUUID();
    this.texts.set(id, text);
    return vscode.Uri.file(path).with({ scheme: SCHEME, query: id });
  }

  dispose(): void {
    vscode.Disposable.from(this.provider, ...this.tabListeners).dispose();
  }

  private isOffer(tab: vscode.Tab | undefined): boolean {
    return this.offered !== undefined && tab?.label.startsWith(this.offered.title) === true;
  }

  private showButton(): void {
    const isShown = vscode.window.tabGroups.all.some(({ activeTab }) => this.isOffer(activeTab));
    void vscode.commands.executeCommand('setContext', 'tackle.preview', isShown && this.offered?.verb);
  }

  private async closeOffer(): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).filter((tab) => this.isOffer(tab));
    this.offered = undefined;
    await vscode.window.tabGroups.close(tabs);
  }
}
