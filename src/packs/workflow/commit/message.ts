import { redact } from '../../../platform/secrets/redact';
import { clip } from '../../../platform/text';
import type { Board } from '../../tasks/board';
import type { Task, TaskType } from '../../tasks/task';

const MAX_SUBJECT = 100;
const KINDS: Readonly<Record<TaskType, string>> = {
  feature: 'feat',
  bug: 'fix',
  chore: 'chore',
  spike: 'chore',
  test: 'test',
  research: 'docs',
  story: 'feat',
  epic: 'feat',
};

/** A conventional commit's message, with the task and its parents as trailers. */
export function commitMessage(task: Task, board: Board): string {
  const title = redact(task.title).replace(/\.$/, '');
  // `Add` becomes `add`, and `API` stays.
  const summary = title.replace(/^\p{Lu}(?=\p{Ll}+(?: |$))/u, (capital) => capital.toLowerCase());
  const isConventional = /^(?:feat|fix|chore|test|docs|refactor|perf|build|ci|style)(?:\(.+\))?!?: /.test(
    title,
  );
  const parents = board
    .ancestorsOf(task)
    .map(({ type, id }) => `${type === 'story' ? 'Story' : 'Epic'}: ${id}`);
  const subject = clip(isConventional ? title : `${KINDS[task.type]}: ${summary}`, MAX_SUBJECT);
  return [subject, '', `Task: ${task.id}`, ...parents, ''].join('\n');
}
