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
import type { Inventory, InventoryFile } from '../../analysis/inventory/model';
import { projectOf } from '../../analysis/inventory/project-of';
import { scan } from '../../analysis/inventory/scan';
import { hooksRunning, inventoryAround, type HookUse } from '../../health/check/around';
import { Disk } from '../../platform/disk';
import { currentEnvironment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { isInside, withUpperCaseDrive } from '../../platform/paths';
import type { DiskWatcher } from '../../platform/watch';
import type { SetupContext } from '../../setup/components/context';

/** How long typing must pause before the files that depend on the edited one are looked at too. */
const SETTLE_MS = 300;
/** Any other file matters only while a hook runs it. */
export const CONFIGURATION = /\.(md|json|toml|ya?ml)$/i;

/** A file that Tackle serves, as the editor has it now. */
export interface OpenFile {
  readonly document: TextDocument;
  readonly path: string;
  readonly context: SetupContext;
  readonly inventory: Inventory;
  readonly file: InventoryFile;
}

/** A script that hooks start or load, as the editor has it now. */
export interface OpenScript {
  readonly document: TextDocument;
  readonly path: string;
  readonly context: SetupContext;
  readonly hooks: readonly HookUse[];
  /** The disk as it would be if the script had this text. */
  readonly diskWith: (text: string) => Disk;
}

/** The editor's folders, with its unsaved text laid over the disk. */
export class Workspace {
  private readonly documents = new TextDocuments(TextDocument);
  private readonly disk: Disk;
  private readonly edited = new Emitter<TextDocument>();
  private readonly settled = new Emitter<void>();
  /** The open documents that are none of Tackle's business. To type in one costs nothing. */
  private readonly unrelated = new Set<string>();
  /** By project, until something changes. */
  private readonly inventories = new Map<string, Inventory>();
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
    this.documents.onDidOpen(({ document }) => {
      watcher.refresh();
      if (!this.isRelated(document)) this.unrelated.add(document.uri);
    });
    this.documents.onDidChangeContent(({ document }) => {
      if (this.unrelated.has(document.uri)) return;
      this.overlay(document, document.getText());
      this.edited.fire(document);
    });
    this.documents.onDidSave(({ document }) => this.unrelated.has(document.uri) || this.refresh());
    this.documents.onDidClose(({ document }) => {
      if (!this.unrelated.delete(document.uri)) this.overlay(document, undefined);
    });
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
    return this.documents.all().filter(({ uri }) => !this.unrelated.has(uri));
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
    if (!document || !path || !CONFIGURATION.test(path)) return null;
    const context = this.contextFor(path);
    const inventory = inventoryAround(context, path);
    const file = inventory?.files.find(({ source }) => source.path === path);
    return (inventory && file && answer({ document, path, context, inventory, file })) ?? null;
  }

  /** The same for a script. */
  withScript<T>({ uri }: TextDocumentIdentifier, answer: (script: OpenScript) => T | undefined): T | null {
    const [document, path] = [this.documents.get(uri), pathOf(uri)];
    if (!document || !path || CONFIGURATION.test(path) || this.unrelated.has(uri)) return null;
    const diskWith = (text: string): Disk => {
      const disk = new Disk(this.disk);
      disk.overlay(path, text);
      return disk;
    };
    const hooks = this.hooksRunning(path);
    return answer({ document, path, context: this.contextFor(path), hooks, diskWith }) ?? null;
  }

  inventoryOf(context: SetupContext): Inventory {
    const inventory = this.inventories.get(context.project) ?? scan(context);
    this.inventories.set(context.project, inventory);
    return inventory;
  }

  refresh(): void {
    this.watcher.refresh();
    this.settleSoon();
  }

  private hooksRunning(path: string): HookUse[] {
    return hooksRunning(this.inventoryOf(this.contextFor(path)), path);
  }

  private isRelated({ uri }: TextDocument): boolean {
    const path = pathOf(uri);
    return path !== undefined && (CONFIGURATION.test(path) || this.hooksRunning(path).length > 0);
  }

  /** An open script may have got its first hook. */
  private adoptScripts(): void {
    for (const document of this.documents.all()) {
      if (!this.unrelated.has(document.uri) || !this.isRelated(document)) continue;
      this.unrelated.delete(document.uri);
      this.overlay(document, document.getText());
    }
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
    this.inventories.clear();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.adoptScripts();
      this.settled.fire();
    }, SETTLE_MS);
  }
}

export function pathOf(uri: string): string | undefined {
  return attempt(() => withUpperCaseDrive(fileURLToPath(uri)));
}

function pathsOf(folders: readonly { uri: string }[]): string[] {
  return folders.flatMap(({ uri }) => pathOf(uri) ?? []);
}
