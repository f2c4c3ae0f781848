import type { Command } from 'commander';
import { explain } from './explain';
import { run } from './run';

export function hooks(program: Command): void {
  const group = program.command('hooks').description('see which hooks fire, and try one out');
  for (const register of [explain, run]) register(group);
}
