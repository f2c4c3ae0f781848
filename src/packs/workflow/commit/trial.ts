// Checks that pass on the disk's files say nothing of a commit that leaves some of those out.
import { cpSync, existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Disk } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';
import { repositoryRoot } from '../../../platform/git/folder';
import { withoutRepository } from '../../../platform/git/mirror';
import { parseStatus, STATUS } from '../../../platform/git/status';
import { otherCheckouts } from '../../../platform/git/worktrees';
import { STATE_FOLDER, TASKS_FOLDER } from '../../../platform/layout';
import { ancestors, isInside, isLink, projectRelative, resolveSymlinks } from '../../../platform/paths';
import { ScratchCopy } from '../../../platform/scratch-copy';
import { digestOf } from '../../tasks/files/digest';
import { listed } from '../../tasks/session/wording';
import type { Action, ActionContext, ActionOutcome } from '../action';
import { isEnding } from '../event';
import { willCommit } from '../settings';
import { choose, settledClaim } from './choose';
import { CommitRepository } from './repository';

/** Runs a check on what the task's commit will hold. Where that is not what is on disk, it runs in a copy. */
export async function onCommit(
  context: ActionContext,
  test: Action,
  inProject = test,
): Promise<ActionOutcome> {
  const { checkout, settings, event, environment, signal } = context;
  const root = repositoryRoot(resolveSymlinks(checkout));
  if (!root || !isEnding(event.hook) || !willCommit(settings)) return inProject(context);
  const repository = new CommitRepository(root, environment.variables);
  const prefix = projectRelative(root, resolveSymlinks(checkout)).replace(/.$/, '$&/');
  const status = parseStatus(await repository.ask(STATUS)).files;
  const work = settledClaim(context)?.outcome?.files ?? [];
  const own = choose(root, prefix, work, [], status).files.map((path) => prefix + path);
  const others = [...status]
    .filter(([path, { isSubmodule }]) => !own.includes(path) && !isSubmodule && !path.endsWith('/'))
    .map(([path]) => path)
    .filter((path) => !path.startsWith(`${prefix}${TASKS_FOLDER}/`));
  if (others.length === 0) return inProject(context);

  const names = `${listed(others)}, which the commit leaves out`;
  const trial = new Trial(context, root, others);
  try {
    const bare = (await trial.checkOut(repository, own)) ? await trial.run(test) : undefined;
    if (bare?.status === 'success') {
      // A linter that mends files must do so where they are committed from.
      if (inProject !== test && own.some((path) => trial.differsIn(path))) return await inProject(context);
      const linked = others.filter((path) => mayBeInstalled(root, path));
      const caveat =
        linked.length > 0 ? ` An installed package may still have led it to ${listed(linked)}.` : '';
      const message = `${bare.message ?? ''} That was in a copy without ${names}.${caveat}`;
      return { status: caveat ? 'warning' : 'success', message, detail: bare.detail };
    }
    if (bare && (bare.status === 'skipped' || signal?.aborted)) return bare;
    const inPlace = await inProject(context);
    if (inPlace.status !== 'success') return inPlace;
    // The tests may fail in any copy, as for want of a build that git ignores.
    if (bare && trial.take(others) && (await trial.run(test)).status === 'success')
      return {
        ...bare,
        message: `${bare.message ?? ''} It passes only with ${names}. If the task needs one, finish it with --include <path>.`,
      };
    return {
      status: 'warning',
      message: `The commit is untested. This does not run in a copy of the project, and has passed only with ${names}.`,
    };
  } finally {
    trial.copy.dispose();
  }
}

/** The copy shares the project's dependencies, and a workspace's package or an editable install among them links back. */
function mayBeInstalled(root: string, path: string): boolean {
  const folders = ancestors(join(root, path, '..')).filter((folder) => isInside(root, folder));
  const has = (folder: string, ...names: string[]): boolean =>
    names.some((name) => existsSync(join(folder, name)));
  return folders.some((folder) =>
    path.endsWith('.py')
      ? has(folder, 'pyproject.toml', 'setup.py')
      : folder !== root && has(folder, 'package.json'),
  );
}

/** Its paths are relative to the top of the worktree. */
class Trial {
  readonly copy: ScratchCopy;
  private readonly top: string;
  private readonly context: ActionContext;

  constructor(
    context: ActionContext,
    private readonly root: string,
    leftOut: readonly string[],
  ) {
    const checkout = resolveSymlinks(context.checkout);
    const variables = withoutRepository(context.environment.variables);
    const apart = [join(checkout, STATE_FOLDER), ...otherCheckouts(checkout).map((each) => each.root)];
    this.copy = new ScratchCopy(root, {
      first: [],
      leftOut: [...apart, ...leftOut.map((path) => join(root, path))],
      variables,
    });
    this.top = this.copy.project;
    const environment = { ...context.environment, variables };
    this.context = { ...context, environment, checkout: this.copy.pathOf(checkout) };
  }

  /** The copy brings what git ignores, and git all that it tracks, however large the project is. */
  async checkOut(original: CommitRepository, own: readonly string[]): Promise<boolean> {
    const git = new CommitRepository(this.top, this.context.environment.variables);
    try {
      this.copy.reset();
      await git.ask(['read-tree', (await original.head()) ?? '--empty']);
      await git.ask(['checkout-index', '--all', '--force']);
      return this.take(own);
    } catch {
      return false;
    }
  }

  /** Makes these files as they are on disk. */
  take(paths: readonly string[]): boolean {
    return paths.every((path) => {
      const [from, to] = [join(this.root, path), join(this.top, path)];
      // A write through a link would reach the original.
      if (ancestors(join(to, '..')).some((each) => isInside(this.top, each) && isLink(each))) return false;
      return attempt(() => {
        rmSync(to, { recursive: true, force: true });
        if (attempt(() => lstatSync(from))) cpSync(from, to, { recursive: true, verbatimSymlinks: true });
        return true;
      });
    });
  }

  differsIn(path: string): boolean {
    return digestOf(join(this.top, path)) !== digestOf(join(this.root, path));
  }

  async run(test: Action): Promise<ActionOutcome> {
    return test({ ...this.context, disk: new Disk() });
  }
}
