import { Option, type Command } from 'commander';
import { hostsOfProject } from '../../../../analysis/inventory/activation';
import { scan } from '../../../../analysis/inventory/scan';
import { HOSTS } from '../../../../hosts';
import type { ScriptLanguage } from '../../../../hosts/authoring';
import type { Host, Scope } from '../../../../hosts/host';
import type { HostId } from '../../../../hosts/registry';
import { newHook } from '../../../../setup/authoring/create';
import { planOf } from '../../../../setup/authoring/plan';
import { planCommand, runPlan, type PlanOptions } from '../../run-plan';
import { hostOption, wrongUsage } from './usage';

interface Options extends PlanOptions {
  readonly event: string;
  readonly matcher?: string;
  readonly language: ScriptLanguage;
  readonly scope: Scope;
  readonly host?: HostId;
}

export function create(group: Command): void {
  planCommand(group, 'new')
    .description('add an empty hook, whose script reads the event and shows how to answer it')
    .argument('<name>', 'of the script, such as guard-commits')
    .requiredOption('--event <event>', 'when it runs, such as PreToolUse')
    .option('--matcher <matcher>', 'what it runs for, such as Bash (default: all)')
    .addOption(new Option('--language <language>').choices(['node', 'sh', 'python']).default('node'))
    .addOption(new Option('--scope <scope>').choices(['project', 'local', 'user']).default('project'))
    .addOption(hostOption('needed where the project has several'))
    .action((name: string, options: Options) =>
      runPlan(options, (context) => {
        const inventory = scan(context);
        const host = options.host ? HOSTS[options.host] : onlyOne(hostsOfProject(inventory));
        const { matcher, language, scope } = options;
        const event = host.hookFacts.eventsByOtherName.get(options.event) ?? options.event;
        return planOf(context.project, newHook(inventory, host, { name, event, matcher, language, scope }));
      }),
    );
}

function onlyOne(hosts: readonly Host[]): Host {
  const [host, other] = hosts;
  return host && !other
    ? host
    : wrongUsage(`Choose a host with --host: ${hosts.map(({ id }) => id).join(', ')}.`);
}
