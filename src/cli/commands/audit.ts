import type { Command } from 'commander';

export function audit(program: Command): void {
  program.command('audit');
}
