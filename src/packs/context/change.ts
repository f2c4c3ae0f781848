// The change that `callers` and `audit` look at.
import { Refusal } from '../../platform/errors';
import { defaultBase, headBase, namedBase, type Base } from '../../platform/git/base';
import { changedSince, gitStatus } from '../../platform/git/status';
import { isSearched } from './callers/unindexed';
import { holdsSecrets, isInstalled, isLockFile } from './files/kinds';

export interface Change {
  readonly base: Base;
  /** Those that differ between the base and the disk, sorted. Some may be gone. */
  readonly files: readonly string[];
  readonly hasUncommitted: boolean;
  /** The branch's commits, where the change is only what is uncommitted on top of them. */
  readonly notIncluded?: Base;
}

/** All since `baseName`. Without one, what is uncommitted or, in a clean tree, the branch's commits. */
export function changeIn(project: string, baseName?: string): Change {
  const dirty = gitStatus(project)?.dirty;
  if (!dirty) throw new Refusal('Git cannot tell what has changed here. Name the symbols or files instead.');
  const branch = baseName === undefined ? defaultBase(project) : namedBase(project, baseName);
  // Tackle's own files, settings and build output do not stand in the way of a branch's commits.
  const base = baseName === undefined && dirty.some(isSearched) ? headBase(project) : branch;
  const committed = base.commits > 0 ? changedSince(project, base.commit) : [];
  return {
    base,
    files: [...new Set([...committed, ...dirty.filter((path) => !isInstalled(path))])].sort(),
    hasUncommitted: dirty.some((path) => isSearched(path) || isLockFile(path) || holdsSecrets(path)),
    notIncluded: base !== branch && branch.commits > 0 ? branch : undefined,
  };
}

/** What is compared, and how to see it or to get more. */
export function describeChange({ base, hasUncommitted, notIncluded }: Change): string {
  const short = ({ commit }: Base): string => commit.slice(0, 12);
  if (base.commits === 0 && !hasUncommitted)
    return 'There are no uncommitted changes, and no commits to compare. For the last commit, add --base HEAD~1.';
  const parts = [base.commits > 0 && base.description, hasUncommitted && 'uncommitted changes'];
  const what = `The change: ${parts.filter(Boolean).join(', and ')} (git diff ${short(base)}).`;
  return notIncluded
    ? `${what} To include ${notIncluded.description}, add --base ${short(notIncluded)}.`
    : what;
}
