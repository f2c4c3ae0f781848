import type { Command } from 'commander';

export function callers(program: Command): void {
  program.command('callers');
}
