import { basename, dirname, join } from 'node:path';
import { unmaskedGitVariables } from '../../../hosts/agent-shell';
import { repositoryOf, type Repository } from '../../../platform/git/repository';
import { GIT_HOOK_REFUSES } from '../../../platform/layout';
import { resolveSymlinks, isInside, projectRelative } from '../../../platform/paths';
import { isExecutable } from '../../../platform/programs';
import { singleQuoted } from '../../../platform/text';
import { GIT_HOOK } from '../catalogue';
import type { SetupContext } from '../context';
import type { Lock } from '../lock';
import { LEFTHOOK_FILES, withLefthookJob, withoutLefthookJob } from './lefthook';
import { isShellScript, withLine, withoutLine } from './shell-hook';

/** A file from which git can be made to run Tackle's pre-commit script. */
export interface Site {
  readonly path: string;
  /** The repository's folder that holds it. Unset for a file that other repositories may share. */
  readonly within?: string;
  readonly text?: string;
  readonly isWired: boolean;
  /** A hook without the run bit is one that the user has switched off. */
  readonly isRun: boolean;
  /** Its text with Tackle's call in it. Unset where Tackle will not or cannot add that. */
  readonly wired?: string;
  /** Its text without the call. Unset if nothing would be left. */
  readonly unwired?: string;
}

export interface GitHook {
  readonly repository: Repository;
  readonly command: string;
  /** Where the call is, or belongs. */
  readonly site: Site;
  /** With the places where it may be left from before a hook manager came. */
  readonly sites: readonly Site[];
}

/** Nothing, outside a repository. */
export function gitHookOf({ project, environment, disk }: SetupContext): GitHook | undefined {
  // Asked through the disk, so that the tree follows `git init` and a change of `core.hooksPath`.
  disk.isFile(join(project, '.git/config'));
  const repository = repositoryOf(
    project,
    unmaskedGitVariables(environment.variables) ?? environment.variables,
  );
  if (!repository) return undefined;
  const { root, commonFolder, hooksFolder, prefix } = repository;
  disk.isFile(join(commonFolder, 'config'));
  const script = singleQuoted(`./${prefix}${GIT_HOOK.path}`);
  const command = `if [ -f ${script} ] && command -v node >/dev/null; then node ${script} </dev/null 2>/dev/null || [ $? != ${GIT_HOOK_REFUSES} ] || exit 1; fi`;

  const siteAt = (
    path: string,
    isRun: boolean,
    edit: (text?: string) => Pick<Site, 'wired' | 'unwired'>,
  ): Site => {
    const text = disk.readText(path)?.text;
    const within = [commonFolder, root].find((folder) =>
      isInside(resolveSymlinks(folder), resolveSymlinks(path)),
    );
    const isUnreadable = text === undefined && disk.stat(path) !== undefined;
    const { wired, unwired } = edit(text);
    const isWired = text?.includes(command) ?? false;
    return {
      path,
      within,
      text,
      isWired,
      isRun,
      unwired,
      wired: within && isRun && !isUnreadable ? wired : undefined,
    };
  };
  const shellSite = (path: string, isRun = !disk.stat(path) || isExecutable(path, environment, disk)): Site =>
    siteAt(path, isRun, (text) => ({
      // A script that several hooks link to would run the line for each of them.
      wired:
        isShellScript(text) && basename(resolveSymlinks(path)).includes('pre-commit')
          ? withLine(text, command)
          : undefined,
      unwired: text && withoutLine(text, command),
    }));

  const own = shellSite(join(hooksFolder, 'pre-commit'));
  // Husky and lefthook write the hook's own file anew, each from a file that the project shares.
  const isHusky = basename(hooksFolder) === '_' && disk.isFile(join(hooksFolder, 'h'));
  const husky = shellSite(join(isHusky ? dirname(hooksFolder) : join(root, '.husky'), 'pre-commit'), true);
  const lefthook = LEFTHOOK_FILES.map((name) =>
    siteAt(join(root, name), true, (text) => ({
      wired: text && withLefthookJob(text, command),
      unwired: text && withoutLefthookJob(text, command),
    })),
  );
  const managed = isHusky
    ? husky
    : own.text?.includes('call_lefthook') && lefthook.find(({ wired }) => wired);
  const sites = [own, husky, ...lefthook, shellSite(join(commonFolder, 'hooks/pre-commit'))];
  return {
    repository,
    command,
    site: managed || own,
    sites: sites.filter(({ path }, index) => sites.findIndex((other) => other.path === path) === index),
  };
}

/** Whether the hook's file lies among the project's own, as with husky. */
export function isShared({ site, repository }: GitHook): boolean {
  return site.within === repository.root;
}

export function handWiringAdvice(project: string, hook: GitHook, { local }: Pick<Lock, 'local'>): string {
  const { site, command } = hook;
  const name = site.within ? projectRelative(project, site.path) : site.path;
  const reason = !site.within
    ? 'lies outside this repository'
    : local && isShared(hook)
      ? 'is shared with your team'
      : 'is no shell script that git runs for this hook alone';
  return `${name} ${reason}, so Tackle leaves it alone. To run Tackle before each commit, have it run: ${command}`;
}
