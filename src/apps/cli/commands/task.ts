import { Option, type Command } from 'commander';
import { normalize, sep } from 'node:path';
import * as changes from '../../../packs/tasks/changes';
import { PRIORITIES, STATUSES, TYPES } from '../../../packs/tasks/task';
import { formatOption, type FormatOptions } from '../output';
import {
  deleteTask,
  finishTask,
  formatTasks,
  listTasks,
  runTaskChange,
  showNextTask,
  showTask,
} from '../task-output';

interface DetailOptions extends FormatOptions, Omit<changes.TaskDetails, 'steps' | 'criteria'> {
  readonly step?: string[];
  readonly criterion?: string[];
}

interface CauseOptions extends FormatOptions {
  readonly by?: string[];
  readonly reason?: string;
}

const each = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const paths = (value: string, earlier?: string[]): string[] =>
  each(normalize(value).replaceAll(sep, '/').replace(/\/$/, ''), earlier);
const ids = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(',').map((id) => id.trim()),
];

export function task(program: Command): void {
  const tasks = program.command('task').description('keep the work list that the agent is reminded of');
  const command = (usage: string, description: string): Command =>
    tasks.command(usage).description(description).addOption(formatOption());

  withDetails(command('add <title...>', 'add a task, a story or an epic')).action(
    (title: string[], options: DetailOptions) =>
      runTaskChange(options, changes.add(title.join(' '), detailsOf(options))),
  );
  withKinds(command('list', 'list the open tasks, the most urgent first'))
    .addOption(new Option('--status <status>').choices(STATUSES))
    .option('--all', 'however many they are, and those that are done')
    .action(listTasks);
  command('show <id>', 'show a task with its steps, notes and files').action(showTask);
  command('next', 'show your task in progress, or else the most urgent one that is free').action(
    showNextTask,
  );
  command('start <id>', 'claim a task, and put it in progress')
    .option('--take-over', 'though someone else has it')
    .action((id: string, options: FormatOptions & { takeOver?: boolean }) =>
      runTaskChange(options, changes.start(id, options)),
    );
  command('done <id>', 'finish a task')
    .option('--notes <text>', 'what came of it')
    .option(
      '--include <path>',
      'a file that is part of it, or a folder or . for those in doubt; repeat it for more',
      paths,
    )
    .option('--exclude <path>', 'the same for what is not', paths)
    .option('--here', "commit on this branch, or on a detached HEAD, though it is not the task's")
    .action(finishTask);
  withDetails(command('update <id>', 'change a task, or add to it'))
    .option('--title <title>')
    .action((id: string, options: DetailOptions) =>
      runTaskChange(options, changes.update(id, detailsOf(options))),
    );
  command('block <id>', 'set a task aside')
    .option('--by <ids>', 'until these tasks are done', ids)
    .option('--reason <text>', 'until it is unblocked')
    .action((id: string, options: CauseOptions) => runTaskChange(options, changes.block(id, options)));
  command('unblock <id>', 'free a task of its reason and its blockers')
    .option('--by <ids>', 'only of these blockers', ids)
    .action((id: string, options: CauseOptions) => runTaskChange(options, changes.unblock(id, options.by)));
  command('fail <id>', 'note that a task has failed, and block it')
    .option('--reason <text>', 'what went wrong')
    .action((id: string, options: CauseOptions) => runTaskChange(options, changes.fail(id, options.reason)));
  command('delete <id>', "delete a task's file").action((id: string, options: FormatOptions) =>
    deleteTask(changes.remove(id), options),
  );
  command('format', "lay out open tasks' files so that git merges changes to different fields").action(
    formatTasks,
  );
}

function withKinds(command: Command): Command {
  return command
    .addOption(new Option('--type <type>').choices(TYPES))
    .addOption(new Option('--priority <priority>').choices(PRIORITIES));
}

function withDetails(command: Command): Command {
  return withKinds(command)
    .option('--story <id>', `the story that it is part of, or ${changes.NO_PARENT}`)
    .option('--epic <id>', `the epic that it is part of, or ${changes.NO_PARENT}`)
    .option('--blocked-by <ids>', 'tasks that must be done first', ids)
    .option('--step <text>', 'a step; repeat it for more', each)
    .option('--criterion <text>', 'an acceptance criterion; repeat it for more', each)
    .option('--notes <text>');
}

function detailsOf({ step, criterion, ...details }: DetailOptions): changes.TaskDetails {
  return { ...details, steps: step, criteria: criterion };
}
