#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { adaptToAgentShell } from '../../hosts/agent-shell';
import { Disk } from '../../platform/disk';
import { currentEnvironment } from '../../platform/environment';
import { messageOf } from '../../platform/errors';
import { versionIn } from '../../setup/components/runtime';
import { addCommands, loadCommands } from './command-groups';
import { COMMANDS } from './commands';
import { PACKAGE_ROOT } from './context';
import { EXIT, printError } from './output';

adaptToAgentShell(currentEnvironment().variables);

const program = new Command('tackle')
  .description('See whether hooks, skills and agents work, and what the agent did.')
  .version(versionIn(new Disk(), PACKAGE_ROOT))
  .showHelpAfterError('(Add --help for usage.)')
  .exitOverride();

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', () => process.exit());

async function run(): Promise<void> {
  addCommands(program, await loadCommands(COMMANDS, process.argv[2] ?? ''));
  await program.parseAsync();
}

run().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.usage;
  } else {
    printError(messageOf(error));
    process.exitCode = EXIT.failure;
  }
});
