// Brings older task files into the layout that git can merge.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { runGit, splitNul } from '../../platform/git/run';
import { otherCheckouts } from '../../platform/git/worktrees';
import { TASKS_FOLDER } from '../../platform/layout';
import { withLayout } from './edit';
import { parseTask } from './parse';
import type { Task } from './task';

const NAMES = ['--name-only', '-z', '--no-renames', '--', TASKS_FOLDER];

/** Nothing, for a file that has the layout, or would then read differently, as with YAML's aliases. */
export function reformatted({ path, text }: { path: string; text: string }, task: Task): string | undefined {
  const laidOut = withLayout(text, task);
  const [was, now] = [text, laidOut].map((each) => parseTask({ path, text: each }));
  return laidOut !== text && isDeepStrictEqual(was, now) ? laidOut : undefined;
}

/** The names of the task files that another branch, worktree or stash has changed. A new layout would conflict with that. */
export function tasksChangedElsewhere(project: string): Set<string> {
  const outputs = [
    runGit(project, ['log', '--all', '^HEAD', '--format=', '--no-show-signature', ...NAMES]),
    ...otherCheckouts(project).map((other) => runGit(other.project, ['diff', 'HEAD', ...NAMES])),
  ];
  return new Set(outputs.flatMap((output) => splitNul(output ?? '')).map((path) => posix.basename(path)));
}
