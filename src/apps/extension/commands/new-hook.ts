import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Inventory } from '../../../analysis/inventory/model';
import { scan } from '../../../analysis/inventory/scan';
import type { ScriptLanguage } from '../../../hosts/authoring';
import type { Host } from '../../../hosts/host';
import { matcherProblem, nameProblem, newHook, type NewHook } from '../../../setup/authoring/create';
import { scopesFor } from '../../../setup/authoring/places';
import type { SetupContext } from '../../../setup/components/context';
import { planRecipe } from '../../../setup/recipes/add';
import { RECIPES, scriptOf, testsOf, type Recipe } from '../../../setup/recipes/catalogue';
import { reveal } from '../notify';
import { runFix } from '../run-fix';
import { previewOperation } from '../run-plan';
import type { Services } from '../services';
import { askChoice, askHost, askHosts, askScope, askText } from './ask';
import { projectFor, type Target } from './target';

const TITLE = 'New Hook';
const EXAMPLES_SHOWN = 6;

export async function createHook(services: Services, target?: Target): Promise<void> {
  const context = (await projectFor(services, target))?.context;
  if (!context) return;
  const recipe = await askChoice<Recipe | 'own'>(TITLE, 'What should it do?', [
    { label: 'Write your own…', description: 'an empty script, or one that you have', value: 'own' },
    ...Object.values(RECIPES).map((value) => ({ label: value.name, description: value.description, value })),
  ]);
  if (recipe !== 'own') return recipe && addRecipe(services, context, recipe);
  const inventory = scan(context);
  const host = await askHost(TITLE, inventory);
  const hook = host && (await askHook(inventory, host));
  if (hook) await runFix(services, context, (current) => newHook(scan(current), host, hook));
}

async function addRecipe(services: Services, context: SetupContext, recipe: Recipe): Promise<void> {
  const hosts = await askHosts(TITLE, scan(context));
  if (!hosts?.length) return;
  const open = (name: string) => () => reveal({ file: join(context.project, name) });
  await previewOperation(services, {
    context,
    plan: (current) => planRecipe(current, recipe, hosts),
    verb: 'Add',
    done: `${recipe.name} is added.`,
    nextSteps: { 'Open Script': open(scriptOf(recipe)), 'Open Tests': open(testsOf(recipe)) },
  });
}

async function askHook(inventory: Inventory, host: Host): Promise<NewHook | undefined> {
  const event = await askChoice(
    TITLE,
    'When should it run?',
    Array.from(host.hookFacts.events, ([value, { description }]) => ({ label: value, description, value })),
  );
  const matcher = event && (await askMatcher(inventory, host, event));
  if (event === undefined || matcher === undefined) return undefined;
  const scope = await askScope(TITLE, scopesFor(inventory, host, 'settings'));
  if (!scope) return undefined;
  const language = await askChoice<ScriptLanguage | 'existing'>(TITLE, 'What should it run?', [
    { label: 'A new Node script', value: 'node' },
    { label: 'A new shell script', value: 'sh' },
    { label: 'A new Python script', value: 'python' },
    { label: 'A script that exists…', value: 'existing' },
  ]);
  if (language === 'existing') {
    const [script] =
      (await vscode.window.showOpenDialog({
        title: TITLE,
        defaultUri: vscode.Uri.file(inventory.project),
      })) ?? [];
    return script && { scope, event, matcher, script: script.fsPath };
  }
  const name =
    language &&
    (await askText(
      TITLE,
      'What is the script called?',
      (text) => nameProblem(inventory, host, 'hook', scope, text),
      'guard-commits',
    ));
  return language && name ? { scope, event, matcher, name, language } : undefined;
}

async function askMatcher(inventory: Inventory, host: Host, event: string): Promise<string | undefined> {
  const { subject, values } = host.hookFacts.events.get(event)?.matcher ?? {};
  if (!subject) return '';
  const takesSeveral = host.hookFacts.readMatcher('a|b', event).kind !== 'word';
  const prompt = `For which ${subject}? ${takesSeveral ? 'Separate several with |' : 'Name one'}, or leave it empty for all.`;
  return askText(
    TITLE,
    prompt,
    (text) => matcherProblem(inventory, host, event, text),
    values?.slice(0, takesSeveral ? EXAMPLES_SHOWN : 1).join('|'),
  );
}
