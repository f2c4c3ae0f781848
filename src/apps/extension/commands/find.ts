import * as vscode from 'vscode';
import { fits, KINDS, PROBLEMS, type RowFilter } from '../../../health/rows/filter';
import { byNeed, groupOf, placeToOpen } from '../../../health/rows/model';
import { HOSTS } from '../../../hosts';
import { Refusal } from '../../../platform/errors';
import { grouped } from '../../../platform/grouped';
import { reveal } from '../notify';
import type { Services } from '../services';
import { withoutIcons } from './ask';
import { choiceOf } from './target';

type FilterChoice = vscode.QuickPickItem & { readonly key: keyof RowFilter; readonly value: string };

/** The editor's own find sees only the rows of open groups. */
export async function find({ projects, health }: Services): Promise<void> {
  const items = projects.all.flatMap(({ name, health: { project, rows } }) =>
    rows.toSorted(byNeed).map((row) => {
      const choice = choiceOf(row);
      const place = [...(projects.all.length > 1 ? [name] : []), groupOf(row)].map(withoutIcons);
      return { ...choice, description: [choice.description, ...place].join(' · '), project };
    }),
  );
  if (items.length === 0) throw new Refusal('There are no hooks, skills or agents here yet.');
  const chosen = await vscode.window.showQuickPick(items, {
    placeHolder: 'Find a hook, skill or agent by name',
    matchOnDescription: true,
  });
  if (!chosen) return;
  await health.reveal(chosen.project, chosen.row.id);
  await reveal(placeToOpen(chosen.row));
}

export async function filter({ projects, health }: Services): Promise<void> {
  const rows = projects.all.flatMap((project) => project.health.rows);
  const section = (
    key: keyof RowFilter,
    title: string,
    choices: readonly (readonly [string, string])[],
  ): FilterChoice[] => [
    { label: title, kind: vscode.QuickPickItemKind.Separator, key, value: '' },
    ...choices.flatMap(([value, label]) => {
      const picked = health.tree.filter[key]?.some((each) => each === value);
      const amount = rows.filter((row) => fits(row, { [key]: [value] })).length;
      return amount > 0 || picked ? { label, description: String(amount), picked, key, value } : [];
    }),
  ];
  const chosen = await vscode.window.showQuickPick(
    [
      ...section(
        'problem',
        'Problem',
        Object.keys(PROBLEMS).map((name) => [name, name]),
      ),
      ...section(
        'host',
        'Host',
        Object.values(HOSTS).map(({ id, title }) => [id, title]),
      ),
      ...section(
        'kind',
        'Kind',
        KINDS.map((kind) => [kind, kind]),
      ),
    ],
    { placeHolder: 'Show only these rows', canPickMany: true },
  );
  if (!chosen) return;
  const lists = [...grouped(chosen, ({ key }) => [key])].map(
    ([key, own]) => [key, own.map(({ value }) => value)] as const,
  );
  health.setFilter(Object.fromEntries(lists));
  await vscode.commands.executeCommand('tackle.health.focus');
}

export function clearFilter({ health }: Services): void {
  health.setFilter({});
}
