import type { Command } from 'commander';
import { planUpdate } from '../../../setup/components/update';
import { componentArgument } from '../arguments';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

export function update(program: Command): void {
  planCommand(program, 'update')
    .description('restore what is missing and update what is outdated, keeping your edits')
    .addArgument(componentArgument('[id...]'))
    .action((ids: string[], options: PlanOptions) => runPlan(options, (context) => planUpdate(context, ids)));
}
