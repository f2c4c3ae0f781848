import { Option, type Command } from 'commander';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { HOSTS } from '../../../hosts';
import type { HostId } from '../../../hosts/registry';
import { CLI } from '../../../platform/dist';
import { attempt } from '../../../platform/errors';
import { scriptsDue } from '../../../setup/plugin/dispatch';
import { currentContext } from '../context';

interface Options {
  readonly provider: HostId;
  readonly event: string;
  readonly script?: string;
}

export function hook(program: Command): void {
  program
    .command('hook')
    .description("answer a host's event from standard input, as the plugin does")
    .addOption(new Option('--provider <host>', 'the host').choices(Object.keys(HOSTS)).makeOptionMandatory())
    .requiredOption('--event <event>', "the host's name for the event")
    .option('--script <id>', 'run only this of the hooks for the event')
    .action(async ({ provider, event, script }: Options) => {
      const input = await text(process.stdin);
      // A hook never breaks the agent.
      const due = attempt(() =>
        scriptsDue(currentContext(), { host: HOSTS[provider], event, script, input }),
      );
      if (!due?.scripts.length) return console.log('{}');
      const runner = createRequire(CLI)('./run.cjs') as { run(job: object): Promise<void> };
      await runner.run({ ...due, host: provider, input });
    });
}
