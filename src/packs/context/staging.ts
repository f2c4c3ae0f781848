// For use inside git's pre-commit hook, whose working folder is the top of the worktree.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { jsonValue } from '../../formats/json';
import { currentEnvironment, type Variables } from '../../platform/environment';
import { attempt, Refusal } from '../../platform/errors';
import { lsFiles, runGit, SLOW_GIT_MS, type GitOptions } from '../../platform/git/run';
import { resolveSymlinks, isLink, leavesProject, projectRelative } from '../../platform/paths';
import { readStateJson, statePath, writeStateJson } from '../../platform/state-folder';
import { writeAtomically } from '../../platform/write';

const LAST_STAGED = 'staged-structure.json';

/** A file whose removal is staged counts as untracked, also while `git commit <path>` leaves that for later. */
export function isTrackedInCommit(project: string, name: string): boolean {
  return indexesOfCommit().every((variables) => lsFiles(project, ['--', name], variables)?.length);
}

export function isAnythingElseStaged(project: string, name: string): boolean {
  const others = ['--', ':/', `:(top,literal,exclude)${fromTop(project, name)}`];
  return Boolean(git(['diff', '--cached', '--name-only', '--no-renames', ...others]));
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
  gitOrThrow(['restore', '--staged', '--worktree', '--source=HEAD', '--', `:(literal)${path}`]);
  return true;
}

/** Puts a generated JSON file into the commit that is being made, and leaves it clean afterwards. */
export function stageForCommit(project: string, name: string, text: string): void {
  const path = join(project, name);
  if (isLink(path) || leavesProject(project, path)) throw new Refusal(`${name} is behind a link.`);
  // The project's formatter may have had its way with it, and would otherwise object again.
  const staged = git(['cat-file', 'blob', `:${fromTop(project, name)}`]) ?? '';
  if (isDeepStrictEqual(jsonValue(staged), jsonValue(text))) return;
  const blob = gitOrThrow(['hash-object', '-w', '--stdin'], { stdin: text });
  const update = ['update-index', '--add', '--cacheinfo', '100644', blob, fromTop(project, name)];
  // With other line ends it is as git checked it out.
  if (attempt(() => readFileSync(path, 'utf8'))?.replaceAll('\r\n', '\n') !== text)
    writeAtomically(path, text);
  for (const variables of indexesOfCommit()) gitOrThrow(update, { variables });
  writeStateJson(project, statePath(project, LAST_STAGED), [revisionOf('HEAD'), blob]);
}

function revisionOf(name: string): string {
  return git(['rev-parse', '--quiet', '--verify', name]) ?? '';
}

function git(args: readonly string[], options?: GitOptions): string | undefined {
  return runGit(process.cwd(), args, { timeoutMs: SLOW_GIT_MS, ...options })
    ?.toString()
    .trim();
}

function gitOrThrow(args: readonly string[], options?: GitOptions): string {
  const output = git(args, options);
  if (output === undefined) throw new Refusal(`\`git ${args[0] ?? ''}\` failed.`);
  return output;
}

/** `git commit <path>` commits from a temporary index, and then goes on with one that it has already prepared. */
function indexesOfCommit(): Variables[] {
  const { variables } = currentEnvironment();
  const index = variables.GIT_INDEX_FILE;
  const next = index && basename(index).startsWith('next-index-') && join(dirname(index), 'index.lock');
  return next && existsSync(next) ? [variables, { ...variables, GIT_INDEX_FILE: next }] : [variables];
}

function fromTop(project: string, name: string): string {
  return projectRelative(process.cwd(), join(resolveSymlinks(project), name));
}
