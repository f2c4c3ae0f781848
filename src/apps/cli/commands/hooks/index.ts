import type { Command } from 'commander';
import { explain } from './explain';
import { fire } from './fire';
import { history } from './history';
import { list } from './list';
import { mode } from './mode';
import { run } from './run';
import { toggle } from './toggle';

export function hooks(program: Command): void {
  const group = program
    .command('hooks')
    .description('manage the workflow hooks, see which hooks fire, and try one out');
  for (const register of [list, history, toggle, mode, fire, explain, run]) register(group);
}
