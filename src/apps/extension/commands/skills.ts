import * as vscode from 'vscode';
import { tokensOf } from '../../../analysis/skills/skill-facts';
import { formatHosts, groupOf } from '../../../health/rows/model';
import { formatTokens, isSkillRow, skillAsText, type SkillRow } from '../../../health/skills/report';
import { unusedAmong } from '../../../health/skills/unused';
import { Refusal } from '../../../platform/errors';
import { notify, reportingErrors, reveal } from '../notify';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import { skillRowAt } from '../skill-uses';
import { withoutIcons } from './ask';
import { disable } from './switch';
import { projectFor, rowFor, type Target } from './target';

const DISABLE = { iconPath: new vscode.ThemeIcon('circle-slash'), tooltip: 'Disable' };

type Choice = vscode.QuickPickItem & { readonly row: SkillRow };

export async function explainSkill(services: Services, target?: Target): Promise<void> {
  const chosen = await rowFor(services, target, 'explainSkill', 'Which skill?');
  if (!chosen) return;
  const { project } = chosen.context;
  // A lens knows the unsaved text, and only the tree's row knows the uses.
  const row = { ...skillRowAt(services.projects, chosen.row.path), ...chosen.row };
  if (!isSkillRow(row)) throw new Refusal(`${row.name} is not a skill.`);
  await services.reports.show('Why is it not used', skillAsText(row, project), project);
}

/** A list that stays open, so that one skill after another can be switched off. */
export async function showUnusedSkills(services: Services, target?: Target): Promise<void> {
  const { context, health } = (await projectFor(services, target)) ?? {};
  if (!context || !health) return;
  const { rows, summary } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Counting the uses of skills' },
    () => unusedAmong(health.rows.filter(isSkillRow), context),
  );
  if (rows.length === 0) {
    notify('info', summary);
    return;
  }
  const list = vscode.window.createQuickPick<Choice>();
  list.title = summary;
  list.placeholder = 'Open a skill, or disable it with the button beside it';
  list.items = rows.map(choiceOf);
  list.matchOnDescription = true;
  list.keepScrollPosition = true;
  list.ignoreFocusOut = true;
  list.onDidTriggerItemButton(({ item }) =>
    reportingErrors(async () => {
      if (!services.clicks.accept('disable', item)) return;
      requireTrust();
      await disable(services, { project: context.project, row: item.row });
      const now = services.projects.at(context.project)?.health.rows.find(({ id }) => id === item.row.id);
      if (now?.state !== 'disabled') return;
      list.items = list.items.map((each) => (each === item ? disabled(item) : each));
    }),
  );
  list.onDidAccept(() => {
    const [picked] = list.selectedItems;
    list.hide();
    if (picked) void reportingErrors(() => reveal(picked.row.location));
  });
  list.onDidHide(() => list.dispose());
  list.show();
}

function choiceOf(row: SkillRow): Choice {
  const facts = [`${formatTokens(tokensOf(row.skill))} tokens`, groupOf(row), formatHosts(row)];
  return {
    label: withoutIcons(row.name),
    description: withoutIcons(facts.filter(Boolean).join(' · ')),
    buttons: row.actions.includes('disable') ? [DISABLE] : [],
    row,
  };
}

/** It keeps its place, so that a second click hits no other skill. */
function disabled({ label, row }: Choice): Choice {
  return { label, description: 'disabled', row };
}
