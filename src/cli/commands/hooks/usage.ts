import { EXIT, printError } from '../../output';

export function wrongUsage(message: string): void {
  printError(message);
  process.exitCode = EXIT.usage;
}
