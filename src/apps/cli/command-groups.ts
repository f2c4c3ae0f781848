import type { Command } from 'commander';

/** Adds subcommands, which the help lists under these headings. */
export function addCommands(
  parent: Command,
  groups: Record<string, readonly ((parent: Command) => void)[]>,
): void {
  for (const [heading, commands] of Object.entries(groups)) {
    parent.commandsGroup(heading);
    for (const add of commands) add(parent);
  }
  parent.commandsGroup('Help:').helpCommand(true);
}
