import * as vscode from 'vscode';
import { byNeed, groupOf, needsAttention, standsOut, tally, type Row } from '../../../health/rows/model';
import { grouped } from '../../../platform/grouped';
import { oneLine } from '../../../platform/text';
import { lookOf } from './looks';
import type { HealthNode } from './node';
import { rowNode } from './row-node';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** A longer list starts closed, or shows only what is wrong in it. */
const MAX_OPEN_ROWS = 20;
/** Among more rows that stand out or are inactive, only those with a fault open to say why. */
const MAX_OPEN_REASONS = 5;

const KIND_TITLES = { hook: 'Hooks', skill: 'Skills', agent: 'Agents', script: 'Scripts' } as const;

/** What the headings are drawn for. Under another `key`, the editor forgets which were open. */
export interface Drawing {
  readonly project: string;
  readonly key: string;
  /** Set where the user has asked for just these rows. */
  readonly opensAll: boolean;
}

/** Groups with a fault come first, so that healthy rows cannot push it out of sight. */
export function groupNodes(drawing: Drawing, rows: readonly Row[]): HealthNode[] {
  const weightOf = (members: readonly Row[]): number =>
    members.some(needsAttention) ? 2 : Number(members.some(standsOut) && !isAside(members));
  return [...grouped(rows, (row) => [groupOf(row)])]
    .sort(([, a], [, b]) => weightOf(b) - weightOf(a))
    .map(([group, members]) => {
      const isOpen = !isAside(members) || members.length === rows.length || members.some(needsAttention);
      const node = heading(drawing, [group], members, isOpen, () =>
        Object.entries(KIND_TITLES).flatMap(([kind, title]) => {
          const ofKind = members.filter((row) => row.kind === kind).sort(byNeed);
          return ofKind.length > 0 ? kindNode(drawing, [group, title], ofKind) : [];
        }),
      );
      node.item.contextValue = members.some(({ component }) => component)
        ? 'installed'
        : members[0]?.pluginRoot && 'inspect';
      return node;
    });
}

/** Whether a group lies in a subfolder, as a marketplace's many plugins do. */
function isAside([first]: readonly Row[]): boolean {
  return Boolean(first?.bundle?.folder);
}

function kindNode(drawing: Drawing, path: readonly string[], rows: readonly Row[]): HealthNode {
  const urgent = rows.filter(standsOut).slice(0, MAX_OPEN_ROWS);
  const rest = rows.filter((row) => !urgent.includes(row));
  const opensDoubts =
    urgent.length + rest.filter(({ state }) => state === 'inactive').length <= MAX_OPEN_REASONS;
  const nodesOf = (some: readonly Row[]): HealthNode[] =>
    some.map((row) => rowNode(drawing.project, row, opensDoubts));
  const isFolded = urgent.length > 0 && rest.length > MAX_OPEN_ROWS && !drawing.opensAll;
  return heading(drawing, path, rows, rows.length <= MAX_OPEN_ROWS || urgent.length > 0, () =>
    isFolded
      ? [...nodesOf(urgent), heading(drawing, [...path, 'Others'], rest, false, () => nodesOf(rest))]
      : nodesOf(rows),
  );
}

/** It says what is wrong below it, also while it is closed. Its children are made only when they are asked for. */
function heading(
  { project, key, opensAll }: Drawing,
  path: readonly string[],
  rows: readonly Row[],
  isOpen: boolean,
  childrenOf: () => HealthNode[],
): HealthNode {
  const item = new vscode.TreeItem(oneLine(path.at(-1) ?? ''), isOpen || opensAll ? Expanded : Collapsed);
  item.id = ['heading', key, project, ...path].join('\0');
  item.description = tally(rows);
  item.tooltip = `${oneLine(path.join(', '))}: ${item.description}`;
  const [worst] = rows.filter((row) => standsOut(row) || row.state === 'inactive').sort(byNeed);
  // Under a heading without an icon, the editor does not indent the rows.
  item.iconPath = worst ? lookOf(worst).icon : new vscode.ThemeIcon('library');
  return {
    item,
    project,
    rows,
    get children() {
      return childrenOf();
    },
  };
}
