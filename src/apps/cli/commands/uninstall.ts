import type { Command } from 'commander';
import { HOSTS } from '../../../hosts';
import { planUninstall } from '../../../setup/components/uninstall';
import { listOption } from '../arguments';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

export function uninstall(program: Command): void {
  planCommand(program, 'uninstall')
    .description("take Tackle's entries and unedited files out of this project")
    .addOption(listOption('--host <hosts...>', 'only from these hosts', Object.keys(HOSTS)))
    .action((options: PlanOptions & { host?: string[] }) =>
      runPlan(options, (context) => planUninstall(context, options.host)),
    );
}
