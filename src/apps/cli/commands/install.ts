import type { Command } from 'commander';
import { HOSTS } from '../../../hosts';
import { trustProject } from '../../../packs/workflow/trust';
import { PACKS } from '../../../setup/components/catalogue';
import { planInstall } from '../../../setup/components/install';
import type { Plan } from '../../../setup/components/plan';
import { givenFolder, listOption } from '../arguments';
import { currentContext } from '../context';
import { table } from '../output';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

interface Options extends PlanOptions {
  readonly host?: string[];
  readonly pack?: string[];
  readonly local?: boolean;
  readonly lint?: boolean;
  readonly allowTasks?: boolean;
}

export function install(program: Command): void {
  planCommand(program, 'install')
    .argument('[folder]', 'where you start the host, such as a package of a monorepo (default: this project)')
    .description("install Tackle's hooks and skills in this project, and its runtime on this machine")
    .addOption(
      listOption(
        '--host <hosts...>',
        'the hosts to wire, by default those that the project has files for',
        Object.keys(HOSTS),
      ),
    )
    .addOption(listOption('--pack <packs...>', 'the packs to install, by default all', Object.keys(PACKS)))
    .option('--local', 'install only for you: git sees none of it')
    .option('--lint', "have git's hook run the project's linter before each commit")
    .option('--allow-tasks', 'let the agent run the task commands, and no others, without asking')
    .addHelpText('after', `\nPacks:\n  ${table(Object.entries(PACKS)).join('\n  ')}`)
    .action(async (folder: string | undefined, options: Options, command: Command) => {
      const found = currentContext();
      const context =
        folder === undefined ? found : { ...found, project: givenFolder(command, found.disk, folder) };
      const notes = folder === undefined && context.project !== process.cwd() ? [subfolderNote()] : [];
      const makePlan = (): Plan => {
        const { host: hosts, pack: packs, local, lint, allowTasks } = options;
        const plan = planInstall(context, { hosts, packs, local, lint, allowTasks });
        return { ...plan, notes: [...plan.notes, ...notes] };
      };
      await runPlan(options, makePlan, context);
      if (!options.dryRun) trustProject(context.environment, context.project);
    });
}

function subfolderNote(): string {
  const titles = Object.values(HOSTS).flatMap(({ title, wiring }) =>
    wiring.appliesInSubfolders ? [] : title,
  );
  return `${new Intl.ListFormat('en').format(titles)} run these hooks only when started in the project's root. To start them here, run \`tackle install .\`.`;
}
