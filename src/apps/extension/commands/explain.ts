import * as vscode from 'vscode';
import type { Inventory } from '../../../analysis/inventory/model';
import { scan } from '../../../analysis/inventory/scan';
import {
  explain as explainSubject,
  explanationAsText,
  type Subject,
} from '../../../analysis/simulation/explain';
import { subjectOf } from '../../../analysis/simulation/subject';
import { orDefaultHost } from '../../../hosts';
import { Refusal } from '../../../platform/errors';
import type { Services } from '../services';
import { resolveItem } from '../tracked-item';
import { withUnsaved } from '../unsaved';
import { choiceOf, itemOf, projectFor, type RowTarget, type Target } from './target';

const TITLE = 'What fires';

export async function explain(services: Services, target?: Target): Promise<void> {
  if (target?.project && target.row)
    return explainRow(services, { context: services.projects.contextAt(target.project), row: target.row });
  const { context, health } = (await projectFor(services, target)) ?? {};
  if (!context || !health) return;
  const definitions = health.rows
    .filter(({ kind, actions }) => kind !== 'hook' && actions.includes('explain'))
    .map(choiceOf);
  const inUse = new Set(scan(context).files.flatMap(({ host, hooks }) => (hooks.length > 0 ? host : [])));
  const names = orDefaultHost([...inUse]).flatMap(({ hookFacts }) => [...hookFacts.tools.keys()]);
  const tools = Array.from(new Set(names), (label) => ({
    label,
    description: 'tool',
    row: undefined,
  }));
  const picked = await vscode.window.showQuickPick([...definitions, ...tools], {
    placeHolder: 'For which skill, agent or tool call?',
  });
  if (picked?.row) await explainRow(services, { context, row: picked.row });
  else if (picked) {
    const text = textOf(scan(withUnsaved(context)), { kind: 'tool', tool: picked.label });
    await services.reports.show(TITLE, text, context.project);
  }
}

function explainRow({ reports }: Services, target: RowTarget): Promise<void> {
  return reports.showResult(TITLE, target.context.project, () => {
    const { context, tracked } = itemOf(target);
    const { inventory, item } = resolveItem(withUnsaved(context), tracked);
    const subject = subjectOf(item);
    if (!subject) throw new Refusal(`${tracked.name} no longer runs on a tool call.`);
    return textOf(inventory, subject);
  });
}

function textOf(inventory: Inventory, subject: Subject): string {
  return explanationAsText(explainSubject(inventory, subject), inventory.project);
}
