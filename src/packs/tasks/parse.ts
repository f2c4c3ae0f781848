import { basename } from 'node:path';
import { itemsOf, stringAt, type Tree } from '../../formats/tree';
import type { Unreadable } from '../../platform/disk';
import { oneLine, type Source, type Span } from '../../platform/text';
import { frontmatterOf, keyFor, memberFor, type Field } from './frontmatter';
import { PRIORITIES, STATUSES, TYPES, type BadFile, type Task } from './task';

const TOP: Span = { start: 0, end: 0 };
/** At the start of a line, and not in a fenced example. */
const CONFLICT = /^(<{7} .*)(?<!```\w*\r?\n.*)$(?=[^]*^>{7} )/m;
const ID = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,79}$/u;

/** Only the title is required, so a task can be written by hand in three lines. */
export function parseTask(file: Source | Unreadable): Task | BadFile {
  const name = basename(file.path);
  if ('problem' in file) return { name, span: TOP, message: `This file ${file.problem}.` };
  const task = readFields(name, file);
  if ('id' in task) return task;
  const link = (key: string): string | undefined =>
    new RegExp(`^${key}: *["']?([^\\s"']+)`, 'im').exec(file.text)?.[1]?.toLowerCase();
  return { ...task, links: { id: link('id') ?? idFrom(name), story: link('story'), epic: link('epic') } };
}

function idFrom(name: string): string {
  return name
    .slice(0, -'.md'.length)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_.-]+/gu, '-');
}

function readFields(name: string, file: Source): Task | BadFile {
  const conflict = CONFLICT.exec(file.text);
  if (conflict)
    return {
      name,
      span: { start: conflict.index, end: conflict.index + (conflict[1]?.length ?? 0) },
      message: "It has git's conflict markers. Keep the lines that you want, and remove the markers.",
    };
  const frontmatter = frontmatterOf(file.text);
  if (!frontmatter)
    return { name, span: TOP, message: 'A task starts with its fields between two lines of ---.' };
  const { root, problem } = frontmatter;
  if (problem)
    return {
      name,
      span: { start: problem.start, end: problem.end },
      message: `Its fields are not YAML: ${problem.message}.`,
    };

  const faults: BadFile[] = [];
  const complain = (field: Field, demand: string): void => {
    const { start, end } = memberFor(root, field)?.value ?? TOP;
    faults.push({ name, span: { start, end }, message: `${keyFor(field)} must be ${demand}.` });
  };
  // As it is written: to YAML, the id 1e3 is a thousand.
  const written = (tree: Tree | undefined): string | undefined =>
    tree?.type === 'scalar' && tree.value !== null
      ? (stringAt(tree) ?? file.text.slice(tree.start, tree.end))
      : undefined;
  const text = (field: Field): string | undefined => {
    const value = memberFor(root, field)?.value;
    if (value && value.type !== 'scalar') complain(field, 'text, in quotes if it starts with a bracket');
    return oneLine(written(value) ?? '') || undefined;
  };
  const list = (field: Field): string[] => {
    const value = memberFor(root, field)?.value;
    return value?.type === 'array'
      ? itemsOf(value).flatMap((item) => written(item) ?? [])
      : (text(field)?.split(/, ?/) ?? []);
  };
  const choice = <T extends string>(field: Field, choices: readonly T[], usual: T): T => {
    const typed = text(field)?.toLowerCase().replace(/[- ]/g, '_') ?? usual;
    const chosen = choices.find((each) => each === typed);
    if (!chosen) complain(field, `one of ${choices.join(', ')}`);
    return chosen ?? usual;
  };

  const task: Task = {
    name,
    id: text('id')?.toLowerCase() ?? idFrom(name),
    title: text('title') ?? '',
    status: choice('status', STATUSES, 'pending'),
    priority: choice('priority', PRIORITIES, 'medium'),
    type: choice('type', TYPES, 'feature'),
    story: text('story')?.toLowerCase(),
    epic: text('epic')?.toLowerCase(),
    blockedBy: list('blockedBy').map((id) => id.toLowerCase()),
    reason: text('reason'),
    files: list('files'),
    created: text('created'),
    started: text('started'),
    completed: text('completed'),
    closedWith: memberFor(root, 'closedWith') && list('closedWith'),
  };
  if (!task.title) complain('title', 'given');
  if (!ID.test(task.id)) complain('id', 'one word of letters, digits and dashes');
  return faults[0] ?? task;
}
