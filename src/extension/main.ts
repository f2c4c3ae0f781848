import type * as vscode from 'vscode';
import { registerCommands } from './commands';
import { showHealth } from './health/view';
import type { HealthTree } from './health/tree';
import { Previews } from './previews';
import { Projects } from './projects';
import { offerToRestoreWiring } from './restore-wiring';
import { supplyRuntime } from './supply-runtime';
import { Timelines } from './timeline/timelines';

/** The tree is returned so that tests in the extension host can read what the user sees. */
export function activate({ subscriptions, extensionUri }: vscode.ExtensionContext): { tree: HealthTree } {
  const projects = new Projects(extensionUri.fsPath);
  const services = { projects, previews: new Previews(), timelines: new Timelines(extensionUri, projects) };
  const health = showHealth(projects);
  subscriptions.push(
    ...Object.values(services),
    health,
    registerCommands(services),
    supplyRuntime(projects),
    offerToRestoreWiring(services),
  );
  return { tree: health.tree };
}
