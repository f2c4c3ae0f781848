import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

const WALKTHROUGH = 'tackle.tackle-hooks#start';
const TRIES = 10;

/** The first call in a window opens the editor's own walkthrough: it has yet to read the extensions'. */
export async function tour(): Promise<void> {
  for (let tries = 0; tries < TRIES; tries++) {
    await vscode.commands.executeCommand('workbench.action.openWalkthrough', WALKTHROUGH);
    await sleep(300);
    if (vscode.window.tabGroups.activeTabGroup.activeTab?.label.includes('Tackle')) return;
  }
}
