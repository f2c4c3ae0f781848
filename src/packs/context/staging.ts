// For use inside git's pre-commit hook, whose working folder is the top of the worktree.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { attempt, Refusal } from '../../platform/errors';
import { jsonValue } from '../../formats/json';
import { resolveSymlinks, isLink, leavesProject, projectRelative } from '../../platform/paths';
import { readStateJson, statePath, writeStateJson } from '../../platform/state-folder';
import { writeAtomically } from '../../platform/write';

const LAST_STAGED = 'staged-structure.json';

/** A file whose removal is staged counts as untracked, also while `git commit <path>` leaves that for later. */
export function isTrackedInCommit(project: string, name: string): boolean {
  const command = ['--literal-pathspecs', 'ls-files', '--error-unmatch', '--', fromTop(project, name)];
  return indexesOfCommit().every(
    (GIT_INDEX_FILE) => spawnSync('git', command, { env: { ...process.env, GIT_INDEX_FILE } }).status === 0,
  );
}

export function isAnythingElseStaged(project: string, name: string): boolean {
  const others = ['--', ':/', `:(top,literal,exclude)${fromTop(project, name)}`];
  return (
    spawnSync('git', ['diff', '--cached', '--quiet', '--no-ext-diff', '--no-textconv', ...others]).status ===
    1
  );
}

/** Takes back what `stageForCommit` left staged for a commit that was then called off. Says whether there was any. */
export function unstageLeftover(project: string, name: string): boolean {
  const path = fromTop(project, name);
  const [staged, committed] = [':', 'HEAD:'].map((where) => revisionOf(where + path));
  const isLeftover = isDeepStrictEqual(readStateJson(statePath(project, LAST_STAGED)), [
    revisionOf('HEAD'),
    staged,
  ]);
  if (!isLeftover || !committed || staged === committed) return false;
  execFileSync('git', [
    '--literal-pathspecs',
    'restore',
    '--staged',
    '--worktree',
    '--source=HEAD',
    '--',
    path,
  ]);
  return true;
}

/** Puts a generated JSON file into the commit that is being made, and leaves it clean afterwards. */
export function stageForCommit(project: string, name: string, text: string): void {
  const path = join(project, name);
  if (isLink(path) || leavesProject(project, path)) throw new Refusal(`${name} is behind a link.`);
  // The project's formatter may have had its way with it, and would otherwise object again.
  const staged = spawnSync('git', ['show', `:${fromTop(project, name)}`], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  }).stdout;
  if (isDeepStrictEqual(jsonValue(staged), jsonValue(text))) return;
  const blob = execFileSync('git', ['hash-object', '-w', '--stdin'], {
    input: text,
    encoding: 'utf8',
  }).trim();
  const update = ['update-index', '--add', '--cacheinfo', '100644', blob, fromTop(project, name)];
  // With other line ends it is as git checked it out.
  if (attempt(() => readFileSync(path, 'utf8'))?.replaceAll('\r\n', '\n') !== text)
    writeAtomically(path, text);
  for (const GIT_INDEX_FILE of indexesOfCommit())
    execFileSync('git', update, { env: { ...process.env, GIT_INDEX_FILE } });
  writeStateJson(project, statePath(project, LAST_STAGED), [revisionOf('HEAD'), blob]);
}

function revisionOf(name: string): string {
  return spawnSync('git', ['rev-parse', '--quiet', '--verify', name], { encoding: 'utf8' }).stdout.trim();
}

/** `git commit <path>` commits from a temporary index, and then goes on with one that it has already prepared. */
function indexesOfCommit(): (string | undefined)[] {
  const index = process.env.GIT_INDEX_FILE;
  const next = index && basename(index).startsWith('next-index-') && join(dirname(index), 'index.lock');
  return next && existsSync(next) ? [index, next] : [index];
}

function fromTop(project: string, name: string): string {
  return projectRelative(process.cwd(), join(resolveSymlinks(project), name));
}
