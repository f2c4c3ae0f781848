import * as vscode from 'vscode';
import { formatHookTime, type HookTime } from '../../../health/rows/hook-time';
import { needsHostNames } from '../../../hosts';
import type { HealthNode } from './node';

export function hookTimeNode(project: string, time: HookTime): HealthNode {
  const { host } = time;
  const label = needsHostNames([host.id]) ? `Hook time in ${host.title}` : 'Hook time';
  const item = new vscode.TreeItem(label);
  item.id = ['time', project, host.id].join('\0');
  item.description = formatHookTime(time);
  item.iconPath = new vscode.ThemeIcon('watch');
  item.tooltip = `What the hooks that ${host.title} waits for usually add: ${item.description}.`;
  item.accessibilityInformation = { label: `${label}, ${item.description}` };
  item.contextValue = host.tracing && 'traceable';
  return { item, project };
}
