import { cpSync, lstatSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { HostId } from '../../hosts/registry';
import { Disk, MEGABYTE } from '../../platform/disk';
import { Refusal } from '../../platform/errors';
import { lsFiles, runGit } from '../../platform/git/run';
import { STATE_FOLDER, TACKLE_FOLDER } from '../../platform/layout';
import { isInside, isLink, leavesProject } from '../../platform/paths';
import { applyPlan } from '../components/apply';
import { COMPONENTS } from '../components/catalogue';
import type { SetupContext } from '../components/context';
import { planInstall } from '../components/install';
import { readLock } from '../components/lock';
import { planUninstall } from '../components/uninstall';

const MAX_FILES = 100_000;
const MAX_BYTES = 2048 * MEGABYTE;
const GIT_TIMEOUT_MS = 300_000;
const UNATTENDED = ['-c', 'core.hooksPath=', '-c', 'commit.gpgSign=false'];
const IDENTITY = ['-c', 'user.name=Tackle', '-c', 'user.email=tackle@localhost'];

/** The project's files as they are now, less what git ignores and any link that would lead back out of a copy. */
export function filesToCopy({ project, environment }: SetupContext): string[] {
  const names =
    lsFiles(project, ['--cached', '--others', '--exclude-standard'], environment.variables) ??
    readdirSync(project);
  const files = [...new Set(names)].flatMap((name) => filesAt(project, name));
  const bytes = files.reduce((sum, name) => sum + lstatSync(join(project, name)).size, 0);
  if (files.length > MAX_FILES || bytes > MAX_BYTES)
    throw new Refusal(
      `This project is over the limit of ${MAX_FILES} files or ${MAX_BYTES / MEGABYTE} MB for a copy.`,
    );
  return files;
}

/** The copy is a repository of its own, with no remote, so nothing that an agent does there leaves it by git. */
export function makeCopy(
  context: SetupContext,
  files: readonly string[],
  folder: string,
  installFor: HostId | undefined,
): void {
  for (const name of files)
    cpSync(join(context.project, name), join(folder, name), { verbatimSymlinks: true });
  const copy = (): SetupContext => ({ ...context, project: folder, disk: new Disk() });
  if (!installFor) {
    applyPlan(copy(), planUninstall(copy()));
    for (const path of [TACKLE_FOLDER, ...COMPONENTS.map(({ path }) => path)])
      rmSync(join(folder, path), { recursive: true, force: true });
  } else {
    applyPlan(
      copy(),
      planInstall(copy(), { hosts: readLock(copy())?.hosts[installFor] ? [] : [installFor] }),
    );
  }
  const variables = Object.fromEntries(
    Object.entries(context.environment.variables).filter(([name]) => !name.startsWith('GIT_')),
  );
  for (const command of [['init'], ['add', '--all'], ['commit', '--message=Start']])
    runGit(folder, [...UNATTENDED, ...IDENTITY, ...command], { variables, timeoutMs: GIT_TIMEOUT_MS });
}

function filesAt(project: string, name: string): string[] {
  const path = join(project, name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (
    !stats ||
    name === STATE_FOLDER ||
    /(^|\/)(\.git|node_modules)$/.test(name) ||
    leavesProject(project, path)
  )
    return [];
  if (stats.isDirectory())
    return readdirSync(path).flatMap((each) => filesAt(project, `${name.replace(/\/$/, '')}/${each}`));
  if (!isLink(path)) return stats.isFile() ? [name] : [];
  const target = readlinkSync(path);
  return !isAbsolute(target) && isInside(project, resolve(dirname(path), target)) ? [name] : [];
}
