import { Option, type Command } from 'commander';
import { text } from 'node:stream/consumers';
import { HOSTS } from '../../../hosts';
import type { HostId } from '../../../hosts/registry';
import { dispatch } from '../../../setup/plugin/dispatch';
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
      const answer = await text(process.stdin)
        .then((input) => dispatch(currentContext(), { host: HOSTS[provider], event, script, input }))
        // A hook never breaks the agent.
        .catch(() => ({}));
      console.log(JSON.stringify(answer));
    });
}
