import { Argument, type Command } from 'commander';
import { HOSTS } from '../../../../hosts';
import type { HostId } from '../../../../hosts/registry';
import { planRecipe } from '../../../../setup/recipes/add';
import { RECIPES, type RecipeName } from '../../../../setup/recipes/catalogue';
import { listOption } from '../../arguments';
import { table } from '../../output';
import { planCommand, runPlan, type PlanOptions } from '../../run-plan';

export function add(group: Command): void {
  const rows = Object.values(RECIPES).map(({ name, description }) => [name, description]);
  planCommand(group, 'add')
    .description('add a hook that works, as a script of your own with its tests')
    .addArgument(new Argument('<recipe>').choices(Object.keys(RECIPES)))
    .addOption(listOption('--host <hosts...>', 'by default, those that the project has', Object.keys(HOSTS)))
    .addHelpText('after', `\nRecipes:\n  ${table(rows).join('\n  ')}`)
    .action((name: RecipeName, options: PlanOptions & { host?: HostId[] }) => {
      const hosts = options.host && [...new Set(options.host)].map((id) => HOSTS[id]);
      return runPlan(options, (context) => planRecipe(context, RECIPES[name], hosts));
    });
}
