import type { Command } from 'commander';
import { planDisable } from '../../../setup/components/toggle';
import { componentArgument } from '../arguments';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

export function disable(program: Command): void {
  planCommand(program, 'disable')
    .description('switch a component off for this project')
    .addArgument(componentArgument('<id>'))
    .action((id: string, options: PlanOptions) => runPlan(options, (context) => planDisable(context, id)));
}
