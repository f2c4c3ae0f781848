import type { Command } from 'commander';
import { PACKS } from '../../components/catalogue';
import { planInstall } from '../../components/install';
import { HOSTS } from '../../hosts';
import { listOption } from '../arguments';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';

interface Options extends PlanOptions {
  readonly host?: string[];
  readonly pack?: string[];
}

export function install(program: Command): void {
  planCommand(program, 'install')
    .description("install Tackle's hooks and skills in this project, and its runtime on this machine")
    .addOption(listOption('--host <hosts...>', 'the hosts to wire', Object.keys(HOSTS)))
    .addOption(listOption('--pack <packs...>', 'the packs to install, by default all', Object.keys(PACKS)))
    .action((options: Options) =>
      runPlan(options, (context) => planInstall(context, { hosts: options.host, packs: options.pack })),
    );
}
