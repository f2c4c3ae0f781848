import type { Command } from 'commander';

export function pack(program: Command): void {
  program.command('pack');
}
