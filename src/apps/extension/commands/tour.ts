import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

const WALKTHROUGH = 'tackle.tackle-hooks#start';
const TRIES = 10;

/** The first call in a window opens the editor's own walkthrough: it has yet to read the extensions'. */
export async function tour(): Promise<void> {
  for (let tries = 0; tries < TRIES; tries++) {
    await vscode.commands.executeCommand('workbench.action.openWalkthrough', WALKTHROUGH);
    await sleep(300);
    if (!showsAnotherWalkthrough()) return;
  }
}

/** A walkthrough's tab has no input. If the user has gone on to any other tab, they are left there. */
function showsAnotherWalkthrough(): boolean {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  return tab !== undefined && tab.input === undefined && !tab.label.includes('Tackle');
}
