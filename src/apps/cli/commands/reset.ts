import type { Command } from 'commander';
import { planReset } from '../../../setup/components/reset';
import { componentArgument } from '../arguments';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

export function reset(program: Command): void {
  planCommand(program, 'reset')
    .description('replace a component with the shipped version, and keep a copy of yours')
    .addArgument(componentArgument('<id>'))
    .action((id: string, options: PlanOptions) => runPlan(options, (context) => planReset(context, id)));
}
