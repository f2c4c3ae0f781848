import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { Feed } from '../../activity/feed';
import type { FromPage, ToPage } from '../../activity/messages';
import { Refusal } from '../../base/errors';
import { reportingErrors } from '../notify';
import type { Projects } from '../projects';

// One `stat` of one file, and only while the page is in view. A watcher would add its own delay.
const STEPS_EVERY_MS = 100;
const SESSIONS_EVERY_MS = 500;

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
  const whileVisible = (poll: () => void, everyMs: number): vscode.Disposable => {
    const timer = setInterval(() => panel.visible && poll(), everyMs);
    return new vscode.Disposable(() => clearInterval(timer));
  };
  const connections = vscode.Disposable.from(
    panel.webview.onDidReceiveMessage((message: FromPage) => reportingErrors(() => obey(message))),
    projects.onDidChange(sendProject),
    whileVisible(() => feed.pollSteps(), STEPS_EVERY_MS),
    whileVisible(() => feed.pollSessions(), SESSIONS_EVERY_MS),
  );
  panel.onDidDispose(() => void connections.dispose());
}

async function openFile(project: string, file: string): Promise<void> {
  const path = resolve(project, file);
  if (!existsSync(path)) throw new Refusal(`${file} is not there any more.`);
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(path), vscode.ViewColumn.Beside);
}
