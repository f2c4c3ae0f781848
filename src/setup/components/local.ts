// A local install is one user's own. Git's `info/exclude`, which no clone shares, keeps all of it out of sight.
import { isAbsolute, join } from 'node:path';
import { attempt, Refusal } from '../../platform/errors';
import { LOCK_FILE, STRUCTURE_FILE, TACKLE_FOLDER } from '../../platform/layout';
import { resolveSymlinks, isInside, projectRelative } from '../../platform/paths';
import { statePath } from '../../platform/state-folder';
import { lineEndOf } from '../../platform/text';
import { repositoryOf, worktreesOf, type Repository } from '../../platform/git/repository';
import { IGNORE_FILE } from '../../packs/context/structure-ignore';
import type { Host } from '../../hosts/host';
import { runGit } from '../../platform/git/run';
import { COMPONENTS, componentsOf } from './catalogue';
import type { SetupContext } from './context';
import type { Draft } from './draft';
import { settingsFileOf } from './host-settings';
import { readLock } from './lock';

const END = '# End of Tackle';
const EVERYTHING = `${TACKLE_FOLDER}/**`;

/** Why a local install cannot wire this host, if it cannot: its only settings in a project are the team's. */
export function obstacleToLocal(context: SetupContext, host: Host): string | undefined {
  const name = settingsFileOf(host, { local: true });
  const isPersonal = name !== host.wiring.settingsFiles[0];
  const [seen] = listed(context, [name], isPersonal ? [] : ['--others', '--exclude-standard']);
  return seen && `${host.title} reads its hooks from ${name}, which is shared through git.`;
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
  const patterns = [...new Set([...(isLocalElsewhere(context, repository) ? old : []), ...needed])];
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
      lock.hosts[host.id]?.file === null && listed(context, [settingsFileOf(host, lock)]).length === 0;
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
  // Where the team shares tasks without an install, new ones must still show.
  const isAllOwn = listed(context, [TACKLE_FOLDER]).length === 0;
  const hidden = isAllOwn
    ? [EVERYTHING, ...names.filter((name) => !name.startsWith(`${TACKLE_FOLDER}/`))]
    : [...names, STRUCTURE_FILE];
  return hidden.flatMap((name) => patternOf(context, repository, name) ?? []);
}

/** Neither a tracked file nor one that a `.gitignore` asks for can be hidden. */
function refuseVisible(context: SetupContext, { root }: Repository, paths: readonly string[]): void {
  const names = paths.flatMap((path) => fromRoot(root, path) ?? []);
  const [tracked] = listed({ ...context, project: root }, names);
  if (tracked) throw new Refusal(`Git tracks ${tracked}, so a local install cannot keep it to you.`);
  const options = { variables: context.environment.variables, input: names.join('\0') };
  const matches = runGit(root, ['check-ignore', '--verbose', '--no-index', '-z', '--stdin'], options);
  for (const [, file = '', line, pattern = '', name] of String(matches ?? '').matchAll(
    /([^\0]*)\0(\d+)\0([^\0]*)\0([^\0]*)\0/g,
  )) {
    if (pattern.startsWith('!') && file.endsWith('.gitignore') && !isAbsolute(file))
      throw new Refusal(`${file}, line ${line}, has git show ${name}, so a local install cannot hide it.`);
  }
}

/** An edited skill, or private tasks, must not turn up in the next `git add`. */
function leftBehind(draft: Draft, repository: Repository, patterns: readonly string[]): string[] {
  const { context, lock } = draft;
  const { project, disk } = context;
  const ignoredAnyway = [statePath(project), join(project, IGNORE_FILE), join(project, STRUCTURE_FILE)];
  const stays = (path: string): boolean =>
    !ignoredAnyway.includes(path) &&
    (disk.isFolder(path)
      ? disk.list(path).some((name) => stays(join(path, name)))
      : disk.isFile(path) && !draft.deletes(path));
  // Settings that were there before the install go back to what they were to git.
  const settings = draft.settings.map(({ host }) => ({
    name: settingsFileOf(host, { local: true }),
    isUsers: lock.local && lock.hosts[host.id]?.file !== null,
  }));
  const names = [
    EVERYTHING,
    ...COMPONENTS.map(({ path }) => path),
    ...settings.filter(({ isUsers }) => !isUsers).map(({ name }) => name),
  ];
  const kept = names
    .filter((name) => stays(join(project, name === EVERYTHING ? TACKLE_FOLDER : name)))
    .map((name) => patternOf(context, repository, name));
  return patterns.filter((pattern) => kept.includes(pattern));
}

/** All worktrees share the file. */
function isLocalElsewhere(context: SetupContext, repository: Repository): boolean {
  return worktreesOf(repository, context.environment.variables).some(
    (root) =>
      resolveSymlinks(root) !== resolveSymlinks(repository.root) &&
      attempt(() => readLock({ ...context, project: join(root, repository.prefix) }))?.local,
  );
}

/** Files, never folders, since an allow-list in `.gitignore` lets every folder in. */
function patternOf({ project }: SetupContext, { root }: Repository, name: string): string | undefined {
  const isEverything = name === EVERYTHING;
  const path = fromRoot(root, join(project, isEverything ? TACKLE_FOLDER : name));
  return path && `/${path.replace(/[\\*?[]/g, '\\$&')}${isEverything ? '/**' : ''}`;
}

/** As git knows it, which follows no link. Nothing, for a path outside the worktree. */
function fromRoot(root: string, path: string): string | undefined {
  const [realRoot, real] = [resolveSymlinks(root), resolveSymlinks(path)];
  return isInside(realRoot, real) ? projectRelative(realRoot, real) : undefined;
}

/** Those of these paths that git tracks, or lists with these options. */
function listed(
  { project, environment }: SetupContext,
  names: readonly string[],
  options: string[] = [],
): string[] {
  const command = ['--literal-pathspecs', 'ls-files', '-z', '--cached', ...options, '--', ...names];
  return String(runGit(project, command, environment) ?? '')
    .split('\0')
    .filter(Boolean);
}
