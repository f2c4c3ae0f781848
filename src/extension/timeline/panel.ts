import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { Feed } from '../../activity/feed';
import type { FromPage, ToPage } from '../../activity/messages';
import { messageOf, Refusal } from '../../base/errors';
import { reportingErrors } from '../notify';
import type { Projects } from '../projects';

// One `stat` of one file, and only while the page is in view. A watcher would add its own delay.
const TICK_MS = 100;
const TICKS_PER_LISTING = 5;

/** Feeds a timeline page for as long as it is open, and does what it asks. */
export function connectPanel(panel: vscode.WebviewPanel, project: string, projects: Projects): void {
  const send = (message: ToPage): void => void panel.webview.postMessage(message);
  const sendProject = (): void =>
    send({ type: 'project', isInstalled: projects.at(project)?.health.isInstalled ?? false });
  const feed = new Feed(project, send);

  const obey = (message: FromPage): Thenable<void> | void => {
    switch (message.type) {
      case 'ready':
        feed.pick();
        return sendProject();
      case 'pick':
        return feed.pick(message.key);
      case 'open':
        return openFile(project, message.file);
      case 'install':
        return vscode.commands.executeCommand('tackle.install', { project });
    }
  };
  let ticks = 0;
  let problem: string | undefined;
  const report = (message?: string): void => {
    if (message !== problem) send({ type: 'problem', message: (problem = message) });
  };
  const timer = setInterval(() => {
    if (!panel.visible) return;
    try {
      if (problem !== undefined || ++ticks % TICKS_PER_LISTING === 0) feed.pollSessions();
      feed.pollSteps();
      report();
    } catch (error) {
      report(messageOf(error));
    }
  }, TICK_MS);
  const connections = vscode.Disposable.from(
    panel.webview.onDidReceiveMessage((message: FromPage) => reportingErrors(() => obey(message))),
    projects.onDidChange(sendProject),
    { dispose: () => clearInterval(timer) },
  );
  panel.onDidDispose(() => void connections.dispose());
}

async function openFile(project: string, file: string): Promise<void> {
  const path = resolve(project, file);
  if (!existsSync(path)) throw new Refusal(`${file} is not there any more.`);
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(path), vscode.ViewColumn.Beside);
}
