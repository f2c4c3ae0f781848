// Which commit "the change" is compared with.
import { Refusal } from '../errors';
import { count } from '../text';
import { gitText } from './run';

const TRUNKS = ['main', 'master', 'trunk', 'develop'];
const MAX_TASK_COMMITS = 20;

export interface Base {
  /** What to give to `git diff`. Before the first commit, it is the empty tree. */
  readonly commit: string;
  /** How many commits lie on top of it. */
  readonly commits: number;
  /** Those commits in words, such as `3 commits since main`. */
  readonly description: string;
}

/** The last commit, which leaves only what is uncommitted. */
export function headBase(project: string): Base {
  return { commit: commitOf(project, 'HEAD') ?? emptyTree(project), commits: 0, description: 'no commits' };
}

/** Where HEAD left a branch, tag or commit. On that very branch, it is as `defaultBase`. */
export function namedBase(project: string, name: string): Base {
  const refs = refsIn(project);
  const matching = refs.filter(({ branch }) => branch === name);
  if (matching.some(({ isCurrent }) => isCurrent)) return baseOnTrunk(project);
  const tips = matching.length > 0 ? matching.map(({ ref }) => ref) : [commitOf(project, name) ?? ''];
  if (!tips[0]) throw new Refusal(`There is no branch, tag or commit "${name}".`);
  const base = forkPoint(project, tips, name);
  if (base) return base;
  const advice = isShallow(project) ? ' This clone is shallow: run `git fetch --unshallow`.' : '';
  throw new Refusal(`HEAD has no commit in common with "${name}".${advice}`);
}

/** Where this branch left the nearest of the main branches. */
export function defaultBase(project: string): Base {
  const refs = refsIn(project);
  const names = new Set([...refs.flatMap(({ defaultBranch }) => defaultBranch || []), ...TRUNKS]);
  if (refs.some(({ branch, isCurrent }) => isCurrent && names.has(branch))) return baseOnTrunk(project);
  const [nearest] = [...names]
    .flatMap((name) => {
      const tips = refs.flatMap(({ ref, branch }) => (branch === name ? ref : []));
      return (tips.length > 0 && forkPoint(project, tips, name)) || [];
    })
    .sort((a, b) => a.commits - b.commits);
  const isDetachedOnIt = nearest?.commits === 0 && !refs.some(({ isCurrent }) => isCurrent);
  return nearest && !isDetachedOnIt ? nearest : baseOnTrunk(project);
}

/** With no branch to compare with, the work is what has not been pushed, or else what the latest tasks have committed. */
function baseOnTrunk(project: string): Base {
  const upstream = gitText(project, ['rev-parse', '--abbrev-ref', '@{upstream}']);
  const unpushed = upstream && forkPoint(project, ['@{upstream}'], upstream);
  return unpushed && unpushed.commits > 0 ? unpushed : (taskCommits(project) ?? headBase(project));
}

/** The last commits, as far back as they are tasks of one story, or tasks of none. */
function taskCommits(project: string): Base | undefined {
  const trailer = (key: string): string => `%(trailers:key=${key},valueonly,separator=%x2C)`;
  const format = `--format=%P%x00${trailer('Task')}%x00${trailer('Story')}%x00`;
  const log = gitText(project, [
    'log',
    '--first-parent',
    '--no-show-signature',
    `-${MAX_TASK_COMMITS}`,
    format,
  ]);
  const all = (log ?? '').split('\n').map((line) => line.split('\0'));
  const story = all[0]?.[2];
  // A shallow clone's oldest commit seems to have added every file.
  const end = all.findIndex(
    ([parents, task, own]) => !task || own !== story || (!parents && isShallow(project)),
  );
  const commits = end < 0 ? all.length : end;
  if (commits === 0) return undefined;
  return {
    commit: all[commits - 1]?.[0]?.split(' ')[0] || emptyTree(project),
    commits,
    description: `${count(commits, 'commit')} of ${story ? `the story ${story}` : 'the latest tasks'}`,
  };
}

/** Of several tips the nearest counts, since a local branch may be behind its remote one, or ahead. */
function forkPoint(project: string, tips: readonly string[], name: string): Base | undefined {
  const commit = gitText(project, ['merge-base', 'HEAD', ...tips]);
  if (!commit) return undefined;
  const commits = Number(gitText(project, ['rev-list', '--count', `${commit}..HEAD`, '--']));
  return { commit, commits, description: `${count(commits, 'commit')} since ${name}` };
}

interface Ref {
  readonly ref: string;
  /** Its name, less that of its remote. */
  readonly branch: string;
  readonly isCurrent: boolean;
  /** For a remote's HEAD, the branch that it stands for. Else empty. */
  readonly defaultBranch: string;
}

function refsIn(project: string): Ref[] {
  const format = '--format=%(refname) %(symref) %(HEAD)';
  const lines = gitText(project, ['for-each-ref', format, 'refs/heads', 'refs/remotes'])?.split('\n') ?? [];
  const branchOf = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
  return lines.map((line) => {
    const [ref = '', target = '', mark] = line.split(' ');
    const branch = target ? '' : branchOf(ref);
    return { ref, branch, isCurrent: mark === '*', defaultBranch: branchOf(target) };
  });
}

/** A name that the user gave gets to git only here, where it cannot pass for an option. */
function commitOf(project: string, name: string): string | undefined {
  const id = gitText(project, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
  return id?.match(/^[\da-f]+$/)?.[0];
}

function emptyTree(project: string): string {
  return gitText(project, ['hash-object', '-t', 'tree', '--stdin']) ?? '';
}

function isShallow(project: string): boolean {
  return gitText(project, ['rev-parse', '--is-shallow-repository']) === 'true';
}
