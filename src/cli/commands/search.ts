import type { Command } from 'commander';

export function search(program: Command): void {
  program.command('search');
}
