// A recipe's files are the user's from the moment that they are written: no lock lists them, and no update touches them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostsOfProject } from '../../analysis/inventory/activation';
import type { Inventory } from '../../analysis/inventory/model';
import { scan } from '../../analysis/inventory/scan';
import type { Host } from '../../hosts/host';
import { setText } from '../../platform/file-change';
import { ignoreMatches } from '../../platform/git/ignore';
import { RECIPES_FOLDER } from '../../platform/layout';
import { projectRelative } from '../../platform/paths';
import { withLineEnds } from '../../platform/text';
import { isOccupied, placeFor } from '../authoring/places';
import { addHook, changeSettings } from '../authoring/settings';
import type { SetupContext } from '../components/context';
import type { Plan, PlannedChange } from '../components/plan';
import { RECIPE_TEMPLATES, scriptOf, testsOf, type Recipe } from './catalogue';
import { entriesFor } from './entries';

const list = (words: readonly string[]): string => new Intl.ListFormat('en').format(words);

/** Adds what the project lacks of a recipe, by default for each host that it has. */
export function planRecipe(context: SetupContext, recipe: Recipe, chosen?: readonly Host[]): Plan {
  const inventory = scan(context);
  const hosts = chosen ?? hostsOfProject(inventory);
  const wired = hostsRunning(recipe, inventory);
  const added = hosts.filter((host) => !wired.includes(host));
  const files = filesOf(recipe).flatMap(({ name, from, reason }) => {
    const path = join(context.project, name);
    const text = readFileSync(join(context.packageRoot, from), 'utf8');
    return isOccupied(inventory, path) ? [] : { ...setText(path, undefined, text), reason, isUsers: true };
  });
  const settings = added.flatMap((host) => wire(recipe, host, inventory));
  const tests = writeTests(context, recipe, wired, [...wired, ...added]);
  const titles = list(hosts.map(({ title }) => title));
  return {
    summary: [`${recipe.name} ${recipe.description}, on ${titles}.`],
    // The scripts come first: a guard whose script is missing blocks every call.
    changes: [...files, ...tests, ...settings],
    conflicts: [],
    notes: [
      ...(recipe.trigger.isGuard && added.length > 0 ? ['A guard catches slips. It is no sandbox.'] : []),
      ...ignoredScriptNote(context, recipe, settings),
      ...added.flatMap(({ wiring }) => wiring.approval ?? []),
    ],
    placesRuntime: false,
  };
}

function filesOf(recipe: Recipe): { name: string; from: string; reason: string }[] {
  return [
    {
      name: scriptOf(recipe),
      from: `${RECIPE_TEMPLATES}/${recipe.name}.cjs`,
      reason: 'the script, yours to edit',
    },
    {
      name: `${RECIPES_FOLDER}/lib/hook.cjs`,
      from: `${RECIPE_TEMPLATES}/hook.cjs`,
      reason: "reads each host's input",
    },
    ...(recipe.libraries ?? []).map((name) => ({
      name: `${RECIPES_FOLDER}/lib/${name}.min.cjs`,
      from: `dist/libraries/${name}.cjs`,
      reason: 'a library, so that nobody needs an install',
    })),
  ];
}

/** The hosts whose own settings name the script, however the user has since changed or moved the entry. */
function hostsRunning(recipe: Recipe, { files }: Inventory): Host[] {
  const own = files.filter(
    ({ place, hooks }) =>
      !place.isBorrowed && hooks.some(({ command }) => command?.includes(scriptOf(recipe))),
  );
  return [...new Set(own.map(({ host }) => host))];
}

function wire(recipe: Recipe, host: Host, inventory: Inventory): PlannedChange[] {
  const entries = entriesFor(recipe, host, inventory);
  const changes = changeSettings(inventory, placeFor(inventory, host, 'settings', 'project'), (editor) => {
    for (const [event, entry] of entries) addHook(editor, host, event, entry);
  });
  return changes.map((change) => ({
    ...change,
    reason: `runs it on ${list([...entries.keys()])}`,
    isUsers: true,
  }));
}

/** The cases name their hosts, since the project may have others. They follow a new host until the user edits them. */
function writeTests(
  { project, packageRoot, disk }: SetupContext,
  recipe: Recipe,
  before: readonly Host[],
  after: readonly Host[],
): PlannedChange[] {
  const template = withLineEnds(
    readFileSync(join(packageRoot, RECIPE_TEMPLATES, `${recipe.name}.yaml`), 'utf8'),
    '\n',
  );
  const textFor = (hosts: readonly Host[]): string =>
    template.replace(
      /^- name: .*/gm,
      `$&\n  hosts: [${hosts
        .map(({ id }) => id)
        .sort()
        .join(', ')}]`,
    );
  const path = join(project, testsOf(recipe));
  const old = disk.readText(path);
  const isWanted = !old || (after.length > before.length && withLineEnds(old.text, '\n') === textFor(before));
  return isWanted ? [{ ...setText(path, old, textFor(after)), reason: 'its tests', isUsers: true }] : [];
}

/** A local install has git ignore all of `.tackle`. */
function ignoredScriptNote(
  context: SetupContext,
  recipe: Recipe,
  settings: readonly PlannedChange[],
): string[] {
  const script = scriptOf(recipe);
  const names = settings.map(({ path }) => projectRelative(context.project, path));
  const ignored = ignoreMatches(context, [script, ...names]).flatMap(({ name, isNegated }) =>
    isNegated ? [] : name,
  );
  const shared = names.filter((name) => !ignored.includes(name));
  return ignored.includes(script) && shared.length > 0
    ? [
        `Warning: git ignores ${script}, but not ${list(shared)}. If you commit the hook, also run \`git add --force ${RECIPES_FOLDER}\`.`,
      ]
    : [];
}
