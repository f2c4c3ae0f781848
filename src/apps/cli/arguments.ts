import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { resolve } from 'node:path';
import type { Disk } from '../../platform/disk';
import { Refusal } from '../../platform/errors';
import { oneLine } from '../../platform/text';
import { COMPONENTS } from '../../setup/components/catalogue';

export function componentArgument(name: string): Argument {
  return new Argument(name, "one of Tackle's components").choices(COMPONENTS.map(({ id }) => id));
}

/** An option that takes names from a list, with commas or spaces between them, or given more than once. */
export function listOption(flags: string, description: string, allowed: readonly string[]): Option {
  return new Option(flags, `${description}: ${allowed.join(', ')}`).argParser(
    (value, earlier: string[] | undefined) => {
      const names = value.split(',').map((name) => name.trim().toLowerCase());
      if (!names.every((name) => allowed.includes(name)))
        throw new InvalidArgumentError(`Choose from ${allowed.join(', ')}.`);
      return [...(earlier ?? []), ...names];
    },
  );
}

export function baseOption(): Option {
  return new Option('--base <branch>', 'take all that has changed since this branch, tag or commit');
}

/** The real path of a folder that the user has named. It is wrong usage if there is none. */
export function givenFolder(command: Command, disk: Disk, given: string): string {
  const folder = disk.realPath(resolve(given));
  if (!disk.isFolder(folder)) command.error(`error: there is no folder ${oneLine(folder)}`);
  return folder;
}

/** The session that `--session` names, by its id or the start of it. */
export function sessionStarting<T extends { key: string; session: string }>(
  id: string,
  sessions: readonly T[],
  command: Command,
): T {
  const exact = sessions.filter(({ session }) => session === id);
  const [match, ...others] =
    exact.length > 0 ? exact : sessions.filter(({ session }) => session.startsWith(id));
  // A session that went on in a worktree has a log in each.
  if (match && others.every(({ key }) => key === match.key)) return match;
  throw new Refusal(
    `${match ? 'More than one session' : 'No session'} starts with "${id}". \`tackle ${command.name()} --list\` lists them.`,
  );
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(value);
}
