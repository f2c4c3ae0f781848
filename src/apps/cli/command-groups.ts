import type { Command } from 'commander';

type AddCommand = (parent: Command) => void;
type Groups = Record<string, readonly AddCommand[]>;

/** The command of this name alone, since to load them all takes longer than most need to run. Without such a one, all. */
export async function loadCommands(
  groups: Record<string, Record<string, () => Promise<AddCommand>>>,
  name: string,
): Promise<Groups> {
  const loaded: Groups = {};
  for (const [heading, loaders] of Object.entries(groups)) {
    const load = Object.hasOwn(loaders, name) && loaders[name];
    if (load) return { [heading]: [await load()] };
  }
  for (const [heading, loaders] of Object.entries(groups))
    loaded[heading] = await Promise.all(Object.values(loaders).map((load) => load()));
  return loaded;
}

/** Adds subcommands, which the help lists under these headings. */
export function addCommands(parent: Command, groups: Groups): void {
  for (const [heading, commands] of Object.entries(groups)) {
    parent.commandsGroup(heading);
    for (const add of commands) add(parent);
  }
  parent.commandsGroup('Help:').helpCommand(true);
}
