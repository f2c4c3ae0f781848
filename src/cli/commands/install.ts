import type { Command } from 'commander';
import { PACKS } from '../../components/catalogue';
import { planInstall } from '../../components/install';
import { HOSTS } from '../../hosts';
import { trustProject } from '../../workflow/trust';
import { listOption } from '../arguments';
import { currentContext } from '../context';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

interface Options extends PlanOptions {
  readonly host?: string[];
  readonly pack?: string[];
}

export function install(program: Command): void {
  planCommand(program, 'install')
    .description("install Tackle's hooks and skills in this project, and its runtime on this machine")
    .addOption(
      listOption(
        '--host <hosts...>',
        'the hosts to wire, by default those that the project has files for',
        Object.keys(HOSTS),
      ),
    )
    .addOption(listOption('--pack <packs...>', 'the packs to install, by default all', Object.keys(PACKS)))
    .action(async (options: Options) => {
      const context = currentContext();
      await runPlan(
        options,
        () => planInstall(context, { hosts: options.host, packs: options.pack }),
        context,
      );
      if (!options.dryRun) trustProject(context.environment, context.project);
    });
}
