import * as vscode from 'vscode';
import type { Inventory } from '../../../analysis/inventory/model';
import { scan } from '../../../analysis/inventory/scan';
import type { Host } from '../../../hosts/host';
import {
  descriptionProblem,
  nameProblem,
  newAgent,
  newSkill,
  type NewDefinition,
} from '../../../setup/authoring/create';
import { scopesFor } from '../../../setup/authoring/places';
import { runFix } from '../run-fix';
import type { Services } from '../services';
import { askHost, askScope, askText } from './ask';
import { projectFor, type Target } from './target';

const TITLES = { skill: 'New Skill', agent: 'New Agent' };

export const createSkill = (services: Services, target?: Target): Promise<void> =>
  create('skill', services, target);
export const createAgent = (services: Services, target?: Target): Promise<void> =>
  create('agent', services, target);

async function create(kind: keyof typeof TITLES, services: Services, target?: Target): Promise<void> {
  const context = (await projectFor(services, target))?.context;
  if (!context) return;
  const inventory = scan(context);
  const host = await askHost(TITLES[kind], inventory);
  const definition = host && (await askDefinition(kind, inventory, host));
  if (!definition) return;
  const tools = kind === 'agent' && host.porting?.enforces.includes('tools') ? await askTools(host) : [];
  if (!tools) return;
  await runFix(services, context, (current) =>
    kind === 'skill'
      ? newSkill(scan(current), host, definition)
      : newAgent(scan(current), host, { ...definition, tools }),
  );
}

async function askDefinition(
  kind: keyof typeof TITLES,
  inventory: Inventory,
  host: Host,
): Promise<NewDefinition | undefined> {
  const title = TITLES[kind];
  const scope = await askScope(title, scopesFor(inventory, host, `${kind}s`));
  if (!scope) return undefined;
  const name = await askText(
    title,
    'What is it called?',
    (text) => nameProblem(inventory, host, kind, scope, text),
    'release-notes',
  );
  if (!name) return undefined;
  const description = await askText(title, 'What does it do, and when should the model use it?', (text) =>
    descriptionProblem(inventory, host, text),
  );
  return description ? { scope, name, description } : undefined;
}

async function askTools(host: Host): Promise<string[] | undefined> {
  const tools = Array.from(host.hookFacts.tools, ([label, description]) => ({ label, description }));
  const options = {
    title: TITLES.agent,
    placeHolder: 'Which tools does it get? Pick none to give it all.',
    ignoreFocusOut: true,
  };
  return (await vscode.window.showQuickPick(tools, { ...options, canPickMany: true }))?.map(
    ({ label }) => label,
  );
}
