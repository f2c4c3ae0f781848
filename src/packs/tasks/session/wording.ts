import { clip, oneLine } from '../../../platform/text';
import type { Task } from '../task';

const MAX_TITLE = 120;
const MAX_PATH = 150;
const MAX_TASKS = 5;
const MAX_FILES = 10;

export function named({ id, title }: Pick<Task, 'id' | 'title'>): string {
  return `${id} "${clip(title, MAX_TITLE)}"`;
}

/** The first few, and how many are left. */
export function firstOf<T>(all: readonly T[], most: number, inWords: (item: T) => string): string[] {
  return [
    ...all.slice(0, most).map(inWords),
    ...(all.length > most ? [`and ${all.length - most} more`] : []),
  ];
}

export function listed(names: readonly string[]): string {
  return firstOf(names, MAX_FILES, (name) => clip(oneLine(name), MAX_PATH)).join(', ');
}

export function formatReminder(tasks: readonly Task[], files: readonly string[]): string {
  return [
    tasks.length > 0 &&
      `Still in progress: ${firstOf(tasks, MAX_TASKS, named).join(', ')}. Mark what is finished as done.`,
    files.length > 0 && `Changed in this session, with no task: ${listed(files)}.`,
  ]
    .filter(Boolean)
    .join('\n');
}
