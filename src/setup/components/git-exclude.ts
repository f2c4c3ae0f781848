// A local install is one user's own. Git's `info/exclude`, which no clone shares, keeps all of it out of sight.
import { isAbsolute, join } from 'node:path';
import type { Host } from '../../hosts/host';
import { attempt, Refusal } from '../../platform/errors';
import { setText } from '../../platform/file-change';
import { ignoreMatches, ignorePattern, listedAmong } from '../../platform/git/ignore';
import { repositoryOf, type Repository } from '../../platform/git/repository';
import { otherWorktrees } from '../../platform/git/worktrees';
import { LOCK_FILE, STRUCTURE_FILE } from '../../platform/layout';
import { isInside, projectRelative, resolveSymlinks } from '../../platform/paths';
import { lineEndOf } from '../../platform/text';
import { COMPONENTS, componentsOf } from './catalogue';
import type { SetupContext } from './context';
import type { Draft } from './draft';
import { settingsFileOf } from './host-settings';
import { readLock } from './lock';
import type { PlannedChange } from './plan';

const END = '# End of Tackle';

/** Why a local install cannot wire this host, if it cannot: its only settings in a project are the team's. */
export function obstacleToLocal(context: SetupContext, host: Host): string | undefined {
  const name = settingsFileOf(host, { local: true });
  const isPersonal = name !== host.wiring.settingsFiles[0];
  const [seen] = listedAmong(
    context,
    [name],
    isPersonal ? undefined : ['--cached', '--others', '--exclude-standard'],
  );
  return seen && `${host.title} reads its hooks from ${name}, which is shared through git.`;
}

/** The change that keeps one of the project's files out of git, unless there is no git or that has been done. */
export function exclusionOf(
  { project, environment, disk }: SetupContext,
  file: string,
): PlannedChange | undefined {
  const repository = repositoryOf(project, environment.variables);
  if (!repository) return undefined;
  const [path, pattern] = [
    join(repository.commonFolder, 'info/exclude'),
    ignorePattern(repository.prefix + file),
  ];
  const before = disk.readText(path);
  const text = before?.text ?? '';
  if (text.split(lineEndOf(text)).includes(pattern)) return undefined;
  const change = setText(path, before, pattern + lineEndOf(text) + text);
  return { ...change, within: repository.commonFolder, isUsers: true, reason: `keeps ${file} out of git` };
}

/** Brings Tackle's lines in `info/exclude` in step with what the draft leaves in the project. */
export function updateExcludes(draft: Draft): void {
  const { context, lock } = draft;
  const repository = repositoryOf(context.project, context.environment.variables);
  if (!repository) return;
  const { commonFolder, prefix } = repository;
  const path = join(commonFolder, 'info/exclude');
  const text = context.disk.readText(path)?.text ?? '';
  const heading = `# Tackle, installed with --local in /${prefix}`;
  const lines = text.split(lineEndOf(text));
  const [start, end] = [lines.indexOf(heading), lines.indexOf(END, lines.indexOf(heading))];
  const old = start >= 0 && end > start ? lines.splice(start, end - start + 1).slice(1, -1) : [];
  if (!lock.local && old.length === 0) return;

  const isUninstall = lock.packs.length === 0;
  const needed = isUninstall
    ? leftBehind(draft, repository, old)
    : lock.local
      ? patternsFor(draft, repository)
      : [];
  const other = otherLocalInstall(context, repository);
  if (other && !lock.local && !isUninstall && listedAmong(context, [LOCK_FILE]).length === 0)
    throw new Refusal(
      `Tackle is installed with --local in ${other}, and git ignores its files in every worktree. Uninstall it there first.`,
    );
  const patterns = [...new Set([...(other ? old : []), ...needed])];
  if (isUninstall && needed.length > 0)
    draft.note(`What stays of your local install stays out of git, by Tackle's lines in ${path}.`);
  // At the top, the lines come out again without a trace, whatever the file ends in.
  const block = patterns.length > 0 ? [heading, ...patterns, END] : [];
  const after = lines.toSpliced(Math.max(start, 0), 0, ...block).join(lineEndOf(text));
  const options = { within: commonFolder, isUsers: true, isFirst: !isUninstall };
  draft.write(path, after || undefined, 'keeps a local install out of git', options);
}

function patternsFor(draft: Draft, repository: Repository): string[] {
  const { context, lock } = draft;
  const settings = draft.settings.filter(({ host }) => host.id in lock.hosts);
  for (const { host } of settings) {
    // A file that Tackle made is its own, even if git came only later.
    const isOwn =
      lock.hosts[host.id]?.file === null && listedAmong(context, [settingsFileOf(host, lock)]).length === 0;
    const obstacle = isOwn ? undefined : obstacleToLocal(context, host);
    if (obstacle) throw new Refusal(`${obstacle} A local install must leave that host out.`);
  }
  const names = [
    LOCK_FILE,
    ...componentsOf(lock).map(({ path }) => path),
    ...settings.map(({ host }) => settingsFileOf(host, lock)),
  ];
  const written = draft.writtenPaths().filter((path) => !isInside(repository.commonFolder, path));
  refuseVisible(context, repository, [...names.map((name) => join(context.project, name)), ...written]);
  return patternsOf(context, repository, [...names, STRUCTURE_FILE]);
}

/** Neither a tracked file nor one that a `.gitignore` asks for can be hidden. */
function refuseVisible(context: SetupContext, { root }: Repository, paths: readonly string[]): void {
  const names = paths.flatMap((path) => fromRoot(root, path) ?? []);
  const top = { ...context, project: root };
  const [tracked] = listedAmong(top, names);
  if (tracked) throw new Refusal(`Git tracks ${tracked}, so a local install cannot keep it to you.`);
  const shown = ignoreMatches(top, names).find(
    ({ file, isNegated }) => isNegated && file.endsWith('.gitignore') && !isAbsolute(file),
  );
  if (shown)
    throw new Refusal(
      `${shown.file}, line ${shown.line}, has git show ${shown.name}, so a local install cannot hide it.`,
    );
}

/** An edited skill must not turn up in the next `git add`. Settings that were there before go back to what they were to git. */
function leftBehind(draft: Draft, repository: Repository, patterns: readonly string[]): string[] {
  const { context, lock } = draft;
  const settings = draft.settings
    .filter(({ host }) => !lock.local || lock.hosts[host.id]?.file === null)
    .map(({ host }) => settingsFileOf(host, { local: true }));
  const staying = [...COMPONENTS.map(({ path }) => path), ...settings].filter((name) => {
    const path = join(context.project, name);
    return context.disk.isFile(path) && !draft.deletes(path);
  });
  return patternsOf(context, repository, staying).filter((pattern) => patterns.includes(pattern));
}

/** All worktrees share the file. */
function otherLocalInstall(context: SetupContext, repository: Repository): string | undefined {
  return otherWorktrees(repository.root).find(
    (root) => attempt(() => readLock({ ...context, project: join(root, repository.prefix) }))?.local,
  );
}

/** Files, never folders, since an allow-list in `.gitignore` lets every folder in. */
function patternsOf({ project }: SetupContext, { root }: Repository, names: readonly string[]): string[] {
  return names.flatMap((name) => fromRoot(root, join(project, name)) ?? []).map(ignorePattern);
}

/** As git knows it, which follows no link. Nothing, for a path outside the worktree. */
function fromRoot(root: string, path: string): string | undefined {
  const [realRoot, real] = [resolveSymlinks(root), resolveSymlinks(path)];
  return isInside(realRoot, real) ? projectRelative(realRoot, real) : undefined;
}
