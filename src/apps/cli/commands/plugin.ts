import type { Command } from 'commander';
import { resolve } from 'node:path';
import { PLUGIN_HOST } from '../../../setup/plugin/files';
import { planPlugin } from '../../../setup/plugin/plan';
import { currentContext } from '../context';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

export function plugin(program: Command): void {
  planCommand(program, 'plugin <folder>')
    .description(
      `write Tackle as a ${PLUGIN_HOST.title} plugin with its marketplace file, and place the runtime`,
    )
    .action((folder: string, options: PlanOptions) =>
      runPlan(options, planPlugin, { ...currentContext(), project: resolve(folder) }),
    );
}
