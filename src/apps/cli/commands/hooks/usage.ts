import { CommanderError } from 'commander';
import { EXIT, printError } from '../../output';

/** Unlike commander's own `error`, this keeps the project's names from steering the terminal. */
export function wrongUsage(message: string): never {
  printError(message);
  throw new CommanderError(EXIT.usage, 'tackle.usage', message);
}
