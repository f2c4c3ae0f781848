import * as vscode from 'vscode';
import { Poller } from '../../platform/poller';
import { Clicks } from './clicks';
import { registerCommands } from './commands';
import type { HealthTree } from './health/tree';
import { HealthView } from './health/view';
import { HookTests } from './hook-tests/explorer';
import { startLanguageClient } from './language-client';
import { Payloads } from './payloads';
import { Previews } from './previews';
import { Projects } from './projects';
import { announceRateLimits } from './rate-limit-alerts';
import { showRecipeNotifications } from './recipe-notifications';
import { Reports } from './reports';
import { offerToRestoreWiring } from './restore-wiring';
import { supplyNode } from './supply-node';
import { supplyRuntime } from './supply-runtime';
import { showTasks, TaskTree } from './tasks/view';
import { Timelines } from './timeline/timelines';

/** The trees are returned so that tests in the extension host can read what the user sees. */
export function activate({
  subscriptions,
  extensionUri,
  globalStorageUri,
  workspaceState,
  environmentVariableCollection,
}: vscode.ExtensionContext): {
  tree: HealthTree;
  tasks: TaskTree;
} {
  // First, since everything below asks PATH.
  supplyNode(environmentVariableCollection);
  const poller = new Poller(vscode.window.state.focused);
  const projects = new Projects(extensionUri.fsPath, poller);
  const clicks = new Clicks();
  const previews = new Previews();
  const services = {
    projects,
    clicks,
    previews,
    health: new HealthView(projects, clicks),
    reports: new Reports(),
    payloads: new Payloads(globalStorageUri.fsPath, workspaceState, projects),
    timelines: new Timelines(extensionUri, projects, previews),
  };
  const tasks = new TaskTree(projects, clicks);
  subscriptions.push(
    ...Object.values(services),
    showTasks(tasks, projects),
    vscode.window.onDidChangeWindowState(({ focused }) => poller.setFocused(focused)),
    new HookTests(projects),
    registerCommands(services),
    supplyRuntime(projects),
    offerToRestoreWiring(services),
    announceRateLimits(projects, workspaceState),
    showRecipeNotifications(projects),
    startLanguageClient(projects),
  );
  return { tree: services.health.tree, tasks };
}
