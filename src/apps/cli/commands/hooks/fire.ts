import type { Command } from 'commander';
import { json } from 'node:stream/consumers';
import type { BackgroundJob } from '../../../../packs/workflow/background';
import { runBackgroundJob } from '../../../../packs/workflow/background-job';
import { currentEnvironment } from '../../../../platform/environment';

/** Not for people: the editor and the hosts' hooks have workflow hooks run in a process of their own. */
export function fire(group: Command): void {
  group
    .command('fire', { hidden: true })
    .action(async () => runBackgroundJob((await json(process.stdin)) as BackgroundJob, currentEnvironment()));
}
