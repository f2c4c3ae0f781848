import type { Command } from 'commander';

export function structure(program: Command): void {
  program.command('structure');
}
