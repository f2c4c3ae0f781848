import type { Command } from 'commander';
import { planEnable } from '../../../setup/components/toggle';
import { componentArgument } from '../arguments';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

export function enable(program: Command): void {
  planCommand(program, 'enable')
    .description('switch a component on again')
    .addArgument(componentArgument('<id>'))
    .action((id: string, options: PlanOptions) => runPlan(options, (context) => planEnable(context, id)));
}
