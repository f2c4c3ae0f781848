import * as vscode from 'vscode';
import { keyOf } from '../../../analysis/inventory/identity';
import type { Remark } from '../../../analysis/status/remark';
import {
  formatHosts,
  formatRowVersion,
  formatWarnings,
  isHealthyWithWarnings,
  standsOut,
  type Notice,
  type Row,
} from '../../../health/rows/model';
import { projectRelative } from '../../../platform/paths';
import { oneLine, type Location } from '../../../platform/text';
import { FAILING_LOOK, SEVERITY_ICONS, STATE_LOOKS, WARNED_LOOK } from './looks';
import type { HealthNode } from './node';

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export function rowNode(project: string, row: Row): HealthNode {
  const { name, kind, state, events, remarks, location, record } = row;
  const look = record?.isFailing
    ? FAILING_LOOK
    : isHealthyWithWarnings(row)
      ? WARNED_LOOK
      : STATE_LOOKS[state];
  const facts = [
    record?.isFailing ? '' : state,
    formatRowVersion(row),
    record?.brief,
    formatWarnings(row),
    formatHosts(row),
    events.join(', '),
  ].filter(Boolean);
  const item = new vscode.TreeItem(
    oneLine(name),
    remarks.length === 0 ? None : standsOut(row) || state === 'inactive' ? Expanded : Collapsed,
  );
  const key = row.identity && !row.component ? keyOf(row.identity) : row.id;
  // With the state in its id, a row that breaks opens to show why.
  item.id = `${project}\0${key}\0${state}\0${look.icon.id}`;
  item.description = oneLine(facts.join(' · '));
  item.iconPath = look.icon;
  item.tooltip = [
    `${name}: ${record?.isFailing ? 'failing' : state}. ${look.meaning}`,
    ...(record ? [record.sentences] : []),
    ...(events.length > 0 ? [`Runs on ${events.join(', ')}`] : []),
    `${projectRelative(project, location.file)}:${location.line}`,
    ...remarks.map(({ message }) => `\n${message}`),
  ].join('\n');
  item.accessibilityInformation = { label: oneLine([name, kind, ...facts].join(', ')) };
  item.contextValue = row.actions.join(' ');
  item.command = revealCommand(location);
  return { item, project, row, children: remarks.map((remark) => ({ item: remarkItem(remark), project })) };
}

export function noticeNode(project: string, notice: Notice): HealthNode {
  const item = remarkItem(notice);
  item.label = oneLine(notice.title);
  item.description = oneLine(notice.message);
  item.tooltip = `${notice.title}\n${notice.message}`;
  item.contextValue = `notice:${notice.kind}`;
  return { item, project, notice };
}

function remarkItem({ severity, message, location }: Remark): vscode.TreeItem {
  const item = new vscode.TreeItem(oneLine(message));
  item.iconPath = SEVERITY_ICONS[severity];
  item.tooltip = message;
  item.command = location && revealCommand(location);
  return item;
}

function revealCommand({ file, line, column }: Location): vscode.Command {
  const position = new vscode.Position(line - 1, column - 1);
  return {
    title: 'Open',
    command: 'vscode.open',
    arguments: [vscode.Uri.file(file), { selection: new vscode.Range(position, position) }],
  };
}
