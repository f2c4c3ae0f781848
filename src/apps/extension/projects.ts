import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { repositoryHealthOf } from '../../health/rows/health';
import type { Health } from '../../health/rows/model';
import { RowCache } from '../../health/rows/row-cache';
import type { Board } from '../../packs/tasks/board';
import { readBoard } from '../../packs/tasks/read';
import { currentEnvironment } from '../../platform/environment';
import { messageOf, Refusal } from '../../platform/errors';
import { withUpperCaseDrive } from '../../platform/paths';
import type { Poller } from '../../platform/poller';
import { DiskWatcher } from '../../platform/watch';
import type { SetupContext } from '../../setup/components/context';
import { FileEvents } from './file-events';
import { Provenances } from './provenances';
import { Records } from './records';

/** Where judging everything takes longer than this, the edited files' rows go first. */
const SLOW_SCAN_MS = 150;
const FULL_SCAN_DELAY_MS = 1000;

/** A workspace folder, with its health and tasks as the disk last had them. */
export interface Project {
  readonly name: string;
  readonly context: SetupContext;
  readonly health: Health;
  readonly board: Board;
}

/** The workspace's folders, kept up with the disk. */
export class Projects implements vscode.Disposable {
  readonly watcher: DiskWatcher;
  private readonly fileEvents: FileEvents;
  readonly provenances: Provenances;
  private readonly records: Records;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() => this.scan());
  // Activation only registers; the first scan follows it.
  private readonly firstScan = setTimeout(() => this.scan());
  private readonly rowCaches = new Map<string, RowCache>();
  private lastScanMs = 0;
  /** Set while some rows are only recalled. */
  private fullScan?: NodeJS.Timeout;
  private scanned?: readonly Project[];
  /** The scanned projects, with what is on record of their rows. */
  private published?: readonly Project[];

  readonly onDidChange = this.changed.event;

  constructor(
    readonly packageRoot: string,
    readonly poller: Poller,
  ) {
    this.watcher = new DiskWatcher(poller);
    this.watcher.onDidChange(() => this.follow());
    this.fileEvents = new FileEvents(this.watcher);
    this.provenances = new Provenances(poller, () => this.publish());
    this.records = new Records(poller, () => this.publish());
  }

  get all(): readonly Project[] {
    return this.published ?? [];
  }

  at(path: string): Project | undefined {
    return this.all.find(({ context }) => context.project === path);
  }

  contextAt(project: string): SetupContext {
    return {
      project,
      environment: currentEnvironment(),
      disk: this.watcher.disk,
      packageRoot: this.packageRoot,
    };
  }

  /** Looks at the disk now, as before and after a change of Tackle's own. */
  refresh(): void {
    this.watcher.refresh();
    if (!this.scanned || this.fullScan) this.scan();
  }

  /** The only project, or the one that the user picks. Those that `isSuited` rejects are offered only if none is left. */
  async choose(isSuited: (project: Project) => boolean = () => true): Promise<Project | undefined> {
    if (this.all.length === 0) throw new Refusal('Open a folder first.');
    const candidates = this.all.some(isSuited) ? this.all.filter(isSuited) : this.all;
    if (candidates.length === 1) return candidates[0];
    const items = candidates.map((project) => ({
      label: project.name,
      description: project.context.project,
      project,
    }));
    return (await vscode.window.showQuickPick(items, { placeHolder: 'Which folder?' }))?.project;
  }

  dispose(): void {
    clearTimeout(this.firstScan);
    clearTimeout(this.fullScan);
    this.watcher.dispose();
    this.fileEvents.dispose();
    this.records.dispose();
    this.provenances.dispose();
    this.folderListener.dispose();
    this.changed.dispose();
  }

  private follow(): void {
    if (this.lastScanMs < SLOW_SCAN_MS) this.scan();
    else {
      this.read('recall');
      this.fullScan ??= setTimeout(() => this.scan(), FULL_SCAN_DELAY_MS);
    }
  }

  private scan(): void {
    clearTimeout(this.fullScan);
    this.fullScan = undefined;
    const started = performance.now();
    this.read('judge');
    this.lastScanMs = performance.now() - started;
    if (this.scanned?.[0]) this.fileEvents.followUser(this.scanned[0].context);
  }

  private read(way: 'judge' | 'recall'): void {
    this.scanned = (vscode.workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map(({ name, uri }) => {
        const context = this.contextAt(withUpperCaseDrive(uri.fsPath));
        const rows = this.rowCaches.get(context.project) ?? new RowCache();
        this.rowCaches.set(context.project, rows);
        return { name, context, health: healthOrFault(context, rows[way]), board: readBoard(context) };
      });
    this.publish();
  }

  private publish(): void {
    const before = this.published;
    this.published = this.scanned?.map((project) => ({
      ...project,
      health: this.records.addTo(this.provenances.addTo(project.health, project.context), project.context),
    }));
    const shown = (projects?: readonly Project[]): unknown =>
      projects?.map(({ name, health, board }) => [name, health, board.tasks, board.badFiles]);
    if (!isDeepStrictEqual(shown(before), shown(this.published))) this.changed.fire();
  }
}

function healthOrFault(context: SetupContext, rowOf: RowCache['judge']): Health {
  try {
    return repositoryHealthOf(context, rowOf);
  } catch (error) {
    const notice = {
      kind: 'file',
      severity: 'error',
      title: 'This folder could not be checked',
      message: messageOf(error),
    } as const;
    return { project: context.project, isInstalled: false, rows: [], waits: [], notices: [notice] };
  }
}
