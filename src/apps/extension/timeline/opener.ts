import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../../../platform/errors';
import { leavesProject } from '../../../platform/paths';
import type { ChangeScope } from '../../../sessions/activity/messages';
import type { HookRef } from '../../../sessions/activity/step';
import type { SessionReader } from '../../../sessions/steps/session-reader';
import type { FileDiff } from '../../../sessions/steps/shown';
import type { Previews } from '../previews';
import { changesIn } from './answers';

/** Opens a session's files, changes and hooks beside its timeline. */
export class Opener {
  constructor(
    private readonly reader: SessionReader,
    private readonly panel: vscode.WebviewPanel,
    private readonly previews: Previews,
  ) {}

  /** What was done to the file in `scope`, or else the file. */
  async file(file: string, scope?: ChangeScope): Promise<void> {
    const change = scope && changesIn(this.reader, scope).find((each) => each.file === file)?.change;
    if (change) return this.diff(change);
    // A log may come with a clone, so it cannot lead to a file outside its worktree.
    if (leavesProject(this.reader.session.project, this.pathOf(file)))
      throw new Refusal(`${file} is outside the project.`);
    await this.open(file);
  }

  /** A hook's place comes from the settings, never from a log, so it may lie outside the project. */
  async hook({ file, line }: HookRef): Promise<void> {
    if (file) await this.open(file, line ?? 1);
  }

  async changes(scope: ChangeScope, title: string): Promise<void> {
    const sides = changesIn(this.reader, scope).flatMap(({ file, change }) => {
      const side = (text: string | null): vscode.Uri | undefined =>
        text === null ? undefined : this.previews.uriOf(this.pathOf(file), text);
      return change ? [[vscode.Uri.file(this.pathOf(file)), side(change.before), side(change.after)]] : [];
    });
    await vscode.commands.executeCommand('vscode.changes', title, sides);
  }

  private async diff({ file, before, after, line, isPartial }: FileDiff): Promise<void> {
    const sides = [before, after].map((text) => this.previews.uriOf(this.pathOf(file), text ?? ''));
    const title = `${basename(file)} (${isPartial ? 'excerpts of ' : ''}the agent's change)`;
    await vscode.commands.executeCommand('vscode.diff', ...sides, title, this.beside(line));
  }

  private async open(file: string, line?: number): Promise<void> {
    const path = this.pathOf(file);
    if (!existsSync(path)) throw new Refusal(`${file} is not there any more.`);
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(path), this.beside(line));
  }

  /** `ViewColumn.Beside` goes by the active group, which need not be the timeline's. */
  private beside(line?: number): vscode.TextDocumentShowOptions {
    const { One, Two } = vscode.ViewColumn;
    return {
      viewColumn: this.panel.viewColumn === One ? Two : One,
      selection: line ? new vscode.Range(line - 1, 0, line - 1, 0) : undefined,
    };
  }

  private pathOf(file: string): string {
    return resolve(this.reader.session.project, file);
  }
}
