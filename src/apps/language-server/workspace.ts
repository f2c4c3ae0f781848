import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  Emitter,
  TextDocuments,
  type Connection,
  type InitializeParams,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Disk } from '../../platform/disk';
import { currentEnvironment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { isInside } from '../../platform/paths';
import type { DiskWatcher } from '../../platform/watch';
import { inventoryAround } from '../../health/check/around';
import { projectOf } from '../../analysis/inventory/project-of';
import type { SetupContext } from '../../setup/components/context';
import type { Inventory, InventoryFile } from '../../analysis/inventory/model';

/** How long typing must pause before the files that depend on the edited one are looked at too. */
const SETTLE_MS = 300;

/** A file that Tackle serves, as the editor has it now. */
export interface OpenFile {
  readonly document: TextDocument;
  readonly context: SetupContext;
  readonly inventory: Inventory;
  readonly file: InventoryFile;
}

/** The editor's folders, with its unsaved text laid over the disk. */
export class Workspace {
  private readonly documents = new TextDocuments(TextDocument);
  private readonly disk: Disk;
  private readonly edited = new Emitter<TextDocument>();
  private readonly settled = new Emitter<void>();
  private folders: readonly string[] = [];
  private settling?: NodeJS.Timeout;

  /** At each keystroke. */
  readonly onDidEdit = this.edited.event;
  /** Once anything has changed, in the editor or on disk, and has come to rest. */
  readonly onDidSettle = this.settled.event;

  constructor(
    private readonly connection: Connection,
    private readonly watcher: DiskWatcher,
    private readonly packageRoot: string,
  ) {
    this.disk = new Disk(watcher.disk);
    this.documents.onDidOpen(() => watcher.refresh());
    this.documents.onDidChangeContent(({ document }) => {
      this.overlay(document, document.getText());
      this.edited.fire(document);
    });
    this.documents.onDidSave(() => this.refresh());
    this.documents.onDidClose(({ document }) => this.overlay(document, undefined));
    this.documents.listen(connection);
  }

  start({ workspaceFolders, capabilities }: InitializeParams): void {
    this.folders = pathsOf(workspaceFolders ?? []);
    this.connection.onInitialized(() => {
      const listener = this.watcher.onDidChange(() => this.settleSoon());
      this.connection.onShutdown(() => {
        listener.dispose();
        clearTimeout(this.settling);
      });
      this.settleSoon();
      if (!capabilities.workspace?.workspaceFolders) return;
      this.connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        this.folders = [
          ...this.folders.filter((path) => !pathsOf(removed).includes(path)),
          ...pathsOf(added),
        ];
        this.settleSoon();
      });
    });
  }

  get projects(): SetupContext[] {
    return this.folders.map((folder) => this.contextOf(folder));
  }

  get openDocuments(): TextDocument[] {
    return this.documents.all();
  }

  /** The project in which a file is judged. One of the user's own, which is in none, gets the first. */
  contextFor(path: string): SetupContext {
    const [nearest] = this.folders
      .filter((folder) => isInside(folder, path))
      .sort((a, b) => b.length - a.length);
    return this.contextOf(
      nearest ?? this.folders[0] ?? projectOf(dirname(path), currentEnvironment(), this.disk),
    );
  }

  /** Answers a request about a document, or with nothing if Tackle does not serve it. */
  with<T>({ uri }: TextDocumentIdentifier, answer: (open: OpenFile) => T | undefined): T | null {
    const [document, path] = [this.documents.get(uri), pathOf(uri)];
    if (!document || !path) return null;
    const context = this.contextFor(path);
    const inventory = inventoryAround(context, path);
    const file = inventory?.files.find(({ source }) => source.path === path);
    return (inventory && file && answer({ document, context, inventory, file })) ?? null;
  }

  refresh(): void {
    this.watcher.refresh();
    this.settleSoon();
  }

  private contextOf(project: string): SetupContext {
    return { project, environment: currentEnvironment(), disk: this.disk, packageRoot: this.packageRoot };
  }

  private overlay({ uri }: TextDocument, text: string | undefined): void {
    const path = pathOf(uri);
    if (path) this.disk.overlay(path, text);
    this.settleSoon();
  }

  private settleSoon(): void {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => void this.settled.fire(), SETTLE_MS);
  }
}

export function pathOf(uri: string): string | undefined {
  return attempt(() => fileURLToPath(uri));
}

function pathsOf(folders: readonly { uri: string }[]): string[] {
  return folders.flatMap(({ uri }) => pathOf(uri) ?? []);
}
