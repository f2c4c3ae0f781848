import { copyFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Variables } from '../environment';
import { attempt } from '../errors';
import { gitText } from './run';

/** Less those by which git, inside one of its own hooks, would find the original repository from anywhere. */
export function withoutRepository(variables: Variables): Variables {
  const names = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_PREFIX'];
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !names.includes(name)));
}

/** Makes `folder` a repository with the branch, history and index of another, which it only reads. It has no remote. */
export function mirrorRepository(original: string, folder: string, given: Variables): void {
  const variables = withoutRepository(given);
  const git = (where: string, ...args: string[]): string => gitText(where, args, { variables }) ?? '';
  const branch = git(original, 'branch', '--show-current');
  git(folder, 'init', '--template=', `--initial-branch=${branch || 'detached'}`);
  const names = ['objects', 'index', 'shallow'].flatMap((name) => ['--git-path', name]);
  const [objects = '', index = '', shallow = '', head] = git(
    original,
    'rev-parse',
    ...names,
    '--revs-only',
    'HEAD',
  ).split('\n');
  attempt(() => writeFileSync(join(folder, '.git/objects/info/alternates'), resolve(original, objects)));
  for (const [name, path] of Object.entries({ index, shallow }))
    attempt(() => copyFileSync(resolve(original, path), join(folder, '.git', name)));
  if (head) git(folder, 'update-ref', 'HEAD', head);
}
