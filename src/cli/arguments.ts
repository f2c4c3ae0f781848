import { Argument, InvalidArgumentError, Option } from 'commander';
import { COMPONENTS } from '../components/catalogue';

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

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(value);
}
