import { CommanderError, Option } from 'commander';
import { HOSTS } from '../../../../hosts';
import { EXIT, printError } from '../../output';

/** Unlike commander's own `error`, this keeps the project's names from steering the terminal. */
export function wrongUsage(message: string): never {
  printError(message);
  throw new CommanderError(EXIT.usage, 'tackle.usage', message);
}

export function hostOption(description: string): Option {
  return new Option('--host <host>', description).choices(Object.keys(HOSTS));
}

/** The hook has a process group of its own, which Ctrl+C does not reach. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => controller.abort());
  return controller.signal;
}
