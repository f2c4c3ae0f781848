import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { ProjectContext } from '../../../hosts/host';
import type { Board } from '../../../packs/tasks/board';
import { pausesIn, readHistory, type Run } from '../../../packs/workflow/history';
import { hasWorkflow } from '../../../packs/workflow/installed';
import { settingsOf, type Settings } from '../../../packs/workflow/settings';
import { trustProject } from '../../../packs/workflow/trust';
import { Disk } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';
import { alertInterval } from '../../../platform/poller';
import type { Projects } from '../projects';
import { alertOn } from './alerts';

const RUNS_KEPT = 100;

export interface Workflow {
  readonly settings: Settings;
  /** The newest first. */
  readonly history: readonly Run[];
  readonly pauses: readonly Run[];
}

/** Each project's workflow. It goes by the clock, since a toggle can end with no file changing: when its host dies. */
export class Workflows implements vscode.Disposable {
  // Its own, so that a new line of history does not have every hook and skill checked again.
  private readonly disk = new Disk();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly listener: vscode.Disposable;
  private known = new Map<string, Workflow>();

  readonly onDidChange = this.changed.event;

  constructor(private readonly projects: Projects) {
    this.listener = vscode.Disposable.from(
      projects.onDidChange(() => this.poll()),
      projects.poller.subscribe(() => this.poll(), alertInterval),
    );
  }

  at(project: string): Workflow | undefined {
    return this.known.get(project);
  }

  dispose(): void {
    this.listener.dispose();
    this.changed.dispose();
  }

  private poll(): void {
    const before = this.known;
    const hasChanged = this.disk.refresh();
    this.known = new Map();
    for (const { context, health, board } of this.projects.all) {
      const { project, environment } = context;
      if (health.isInstalled && vscode.workspace.isTrusted) attempt(() => trustProject(environment, project));
      const workflow = attempt(() =>
        this.read({ ...context, disk: this.disk }, board, hasChanged ? undefined : before.get(project)),
      );
      if (!workflow) continue;
      this.known.set(project, workflow);
      // What happened before the window opened is for the tree to show.
      const old = before.get(project)?.history;
      if (old && old !== workflow.history) alertOn(project, workflow.history, old);
    }
    if (!isDeepStrictEqual(before, this.known)) this.changed.fire();
  }

  private read(context: ProjectContext, board: Board, unchanged?: Workflow): Workflow | undefined {
    if (!unchanged && !hasWorkflow(context)) return undefined;
    const history = unchanged?.history ?? readHistory(context.project, this.disk, RUNS_KEPT);
    return { settings: settingsOf(context), history, pauses: pausesIn(history, board) };
  }
}
