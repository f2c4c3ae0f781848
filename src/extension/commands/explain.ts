import * as vscode from 'vscode';
import { explain as explainSubject, explanationAsText, type Subject } from '../../firing/explain';
import { subjectOf } from '../../firing/subject';
import { DEFAULT_HOST } from '../../hosts';
import type { Inventory } from '../../inventory/model';
import { scan } from '../../inventory/scan';
import type { Services } from '../services';
import { choiceOf, itemOf, projectFor, type RowTarget, type Target } from './target';

export async function explain(services: Services, target?: Target): Promise<void> {
  if (target?.project && target.row)
    return explainRow(services, { context: services.projects.contextAt(target.project), row: target.row });
  const { context, health } = (await projectFor(services, target)) ?? {};
  if (!context || !health) return;
  const definitions = health.rows
    .filter(({ kind, actions }) => kind !== 'hook' && actions.includes('explain'))
    .map(choiceOf);
  const inUse = new Set(scan(context).files.flatMap(({ host, hooks }) => (hooks.length > 0 ? host : [])));
  const names = [...(inUse.size > 0 ? inUse : [DEFAULT_HOST])].flatMap(({ hookFacts }) => [
    ...hookFacts.tools.keys(),
  ]);
  const tools = Array.from(new Set(names), (label) => ({
    label,
    description: 'tool',
    row: undefined,
  }));
  const picked = await vscode.window.showQuickPick([...definitions, ...tools], {
    placeHolder: 'For which skill, agent or tool call?',
  });
  if (picked?.row) await explainRow(services, { context, row: picked.row });
  else if (picked) await show(services, scan(context), { kind: 'tool', tool: picked.label });
}

async function explainRow(services: Services, target: RowTarget): Promise<void> {
  const { inventory, item } = await itemOf(services, target);
  const subject = subjectOf(item);
  if (subject) await show(services, inventory, subject);
}

function show({ reports }: Services, inventory: Inventory, subject: Subject): Promise<void> {
  return reports.show(
    'What fires',
    explanationAsText(explainSubject(inventory, subject), inventory.project),
    inventory.project,
  );
}
