// The steps of the guided commands. Each gives nothing if the user backs out.
import * as vscode from 'vscode';
import { hostsInUse, hostsOfProject } from '../../../analysis/inventory/activation';
import type { Inventory } from '../../../analysis/inventory/model';
import type { Host, Scope } from '../../../hosts/host';
import { oneLine } from '../../../platform/text';
import { withoutLinks } from '../notify';

const SCOPES: Record<Scope, vscode.QuickPickItem> = {
  project: { label: 'Project', description: 'for everyone who works here' },
  local: { label: 'Local', description: 'for you, in this project' },
  user: { label: 'User', description: 'for you, in every project' },
  plugin: { label: 'Plugin' },
  managed: { label: 'Managed' },
};

/** Asks only where there is a choice. */
export async function askHost(title: string, inventory: Inventory): Promise<Host | undefined> {
  const hosts = hostsInUse(inventory);
  if (hosts.length === 1) return hosts[0];
  return askChoice(
    title,
    'For which host?',
    hosts.map((value) => ({ label: value.title, value })),
  );
}

/** Likewise. Those that the project has start out ticked. */
export async function askHosts(title: string, inventory: Inventory): Promise<readonly Host[] | undefined> {
  const [hosts, usual] = [hostsInUse(inventory), hostsOfProject(inventory)];
  if (hosts.length === 1) return hosts;
  const chosen = await vscode.window.showQuickPick(
    hosts.map((host) => ({ label: host.title, picked: usual.includes(host), host })),
    { title, placeHolder: 'For which hosts?', canPickMany: true, ignoreFocusOut: true },
  );
  return chosen?.map(({ host }) => host);
}

export async function askScope(title: string, scopes: readonly Scope[]): Promise<Scope | undefined> {
  return askChoice(
    title,
    'Where should it live?',
    scopes.map((value) => ({ ...SCOPES[value], value })),
  );
}

export async function askChoice<T>(
  title: string,
  placeHolder: string,
  choices: readonly (vscode.QuickPickItem & { value: T })[],
): Promise<T | undefined> {
  return (
    await vscode.window.showQuickPick(choices, {
      title,
      placeHolder,
      ignoreFocusOut: true,
      matchOnDescription: true,
    })
  )?.value;
}

export function askText(
  title: string,
  prompt: string,
  problemWith: (text: string) => string | undefined,
  placeHolder?: string,
  value?: string,
): Thenable<string | undefined> {
  const validateInput = (text: string): string | undefined =>
    withoutLinks(problemWith(text) ?? '') || undefined;
  return vscode.window.showInputBox({
    title,
    prompt,
    placeHolder,
    value,
    validateInput,
    ignoreFocusOut: true,
  });
}

/** A list draws `$(name)` as an icon, and would show the backslash before any other `$(`. */
export function withoutIcons(text: string): string {
  return oneLine(text).replace(/\$\([a-z\d-]+(~[a-z]+)?\)/gi, '\\$&');
}
