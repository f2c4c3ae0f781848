import type { Command } from 'commander';
import { planUninstall } from '../../components/uninstall';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

export function uninstall(program: Command): void {
  planCommand(program, 'uninstall')
    .description("take Tackle's entries and unedited files out of this project")
    .action((options: PlanOptions) => runPlan(options, planUninstall));
}
