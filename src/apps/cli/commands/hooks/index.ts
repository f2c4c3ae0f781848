import type { Command } from 'commander';
import { addCommands } from '../../command-groups';
import { add } from './add';
import { explain } from './explain';
import { fire } from './fire';
import { history } from './history';
import { list } from './list';
import { mode } from './mode';
import { create } from './new';
import { run } from './run';
import { test } from './test';
import { toggle } from './toggle';
import { trace } from './trace';

export function hooks(program: Command): void {
  const group = program
    .command('hooks')
    .description("add the hosts' hooks, see which fire and test them, or manage the workflow's");
  addCommands(group, {
    "The hosts' hooks, which fire on tool calls, prompts and sessions:": [
      add,
      create,
      explain,
      run,
      test,
      trace,
    ],
    "The workflow's hooks, which fire as tasks start, end or fail:": [list, history, toggle, mode, fire],
  });
}
