import * as vscode from 'vscode';
import { keyOf } from '../../../analysis/inventory/identity';
import type { Remark } from '../../../analysis/status/remark';
import {
  formatHosts,
  formatRowVersion,
  formatSkill,
  formatState,
  formatWarnings,
  needsAttention,
  placeToOpen,
  standsOut,
  type Notice,
  type Row,
} from '../../../health/rows/model';
import { offerSentences } from '../../../health/skills/report';
import { projectRelative } from '../../../platform/paths';
import { oneLine, type Location } from '../../../platform/text';
import { lookOf, SEVERITY_ICONS } from './looks';
import type { HealthNode } from './node';

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export function rowNode(project: string, row: Row, opensDoubts: boolean): HealthNode {
  const { name, kind, state, events, remarks, location, record, component } = row;
  const look = lookOf(row);
  // The sidebar cuts the end off, so what tells rows apart comes before what many share.
  const version = formatRowVersion(row);
  const facts = [
    row.provenance?.news,
    record?.isFailing ? record.brief : formatState(row),
    row.provenance?.brief,
    component && version,
    formatSkill(row),
    events.join(', '),
    !record?.isFailing && record?.brief,
    formatWarnings(row),
    !component && version,
    formatHosts(row),
  ].filter(Boolean);
  const item = new vscode.TreeItem(
    oneLine(name),
    remarks.length === 0
      ? None
      : needsAttention(row) || (opensDoubts && (standsOut(row) || state === 'inactive'))
        ? Expanded
        : Collapsed,
  );
  const key = row.identity && !row.component ? keyOf(row.identity) : row.id;
  // With the state in its id, a row that breaks opens to show why.
  item.id = `${project}\0${key}\0${state}\0${look.icon.id}`;
  item.description = oneLine(facts.join(' · '));
  item.iconPath = look.icon;
  item.tooltip = [
    `${name}: ${record?.isFailing ? 'failing' : formatState(row)}. ${look.meaning}`,
    ...(row.skill ? offerSentences(row.skill) : []),
    ...(record ? [record.sentences] : []),
    ...(row.provenance?.origin ? [row.provenance.sentences] : []),
    ...(events.length > 0 ? [`Runs on ${events.join(', ')}`] : []),
    `${projectRelative(project, location.file)}:${location.line}`,
    ...remarks.map(({ message }) => `\n${message}`),
  ].join('\n');
  item.accessibilityInformation = { label: oneLine([name, kind, ...facts].join(', ')) };
  item.contextValue = [...row.actions, ...(row.provenance?.news ? ['news'] : [])].join(' ');
  item.command = revealCommand(placeToOpen(row));
  return {
    item,
    project,
    row,
    children: remarks.map((remark) => ({ item: remarkItem(remark), project, remark })),
  };
}

export function noticeNode(project: string, notice: Notice): HealthNode {
  const item = remarkItem(notice);
  item.label = oneLine(notice.title);
  item.description = oneLine(notice.message);
  item.tooltip = `${notice.title}\n${notice.message}`;
  item.contextValue = notice.fixable ? 'fix' : `notice:${notice.kind}`;
  return { item, project, notice, remark: notice };
}

function remarkItem({ severity, message, location, fixable }: Remark): vscode.TreeItem {
  const item = new vscode.TreeItem(oneLine(message));
  item.iconPath = SEVERITY_ICONS[severity];
  item.tooltip = message;
  item.contextValue = fixable && 'fix';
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
