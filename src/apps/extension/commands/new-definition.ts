import * as vscode from 'vscode';
import {
  descriptionProblem,
  nameProblem,
  newAgent,
  newSkill,
  type NewDefinition,
} from '../../../setup/authoring/create';
import { DEFAULT_HOST } from '../../../hosts';
import type { Inventory } from '../../../analysis/inventory/model';
import { scan } from '../../../analysis/inventory/scan';
import { runFix } from '../run-fix';
import type { Services } from '../services';
import { askScope, askText } from './ask';
import { projectFor, type Target } from './target';

const TITLES = { skill: 'New Skill', agent: 'New Agent' };

export async function createSkill(services: Services, target?: Target): Promise<void> {
  const context = (await projectFor(services, target))?.context;
  const skill = context && (await askDefinition('skill', scan(context)));
  if (skill) await runFix(services, context, (current) => newSkill(scan(current), skill));
}

export async function createAgent(services: Services, target?: Target): Promise<void> {
  const context = (await projectFor(services, target))?.context;
  const agent = context && (await askDefinition('agent', scan(context)));
  const tools = agent && (await askTools());
  if (tools)
    await runFix(services, context, (current) =>
      newAgent(scan(current), { ...agent, tools: tools.length > 0 ? tools : undefined }),
    );
}

async function askDefinition(
  kind: keyof typeof TITLES,
  inventory: Inventory,
): Promise<NewDefinition | undefined> {
  const title = TITLES[kind];
  const scope = await askScope(title, ['project', 'user']);
  if (!scope) return undefined;
  const name = await askText(
    title,
    'What is it called?',
    (text) => nameProblem(inventory, kind, scope, text),
    'release-notes',
  );
  if (!name) return undefined;
  const description = await askText(title, 'What does it do, and when should the model use it?', (text) =>
    descriptionProblem(inventory, text),
  );
  return description ? { scope, name, description } : undefined;
}

async function askTools(): Promise<string[] | undefined> {
  const tools = Array.from(DEFAULT_HOST.hookFacts.tools, ([label, description]) => ({ label, description }));
  const options = {
    title: TITLES.agent,
    placeHolder: 'Which tools does it get? Pick none to give it all.',
    ignoreFocusOut: true,
  };
  return (await vscode.window.showQuickPick(tools, { ...options, canPickMany: true }))?.map(
    ({ label }) => label,
  );
}
