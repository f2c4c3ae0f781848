import { join } from 'node:path';
import { scan } from '../../analysis/inventory/scan';
import { checkFile } from '../../analysis/rules/check';
import { HOSTS } from '../../hosts';
import { NO_HOME, type ProjectContext } from '../../hosts/host';
import { foldersOf } from '../../hosts/profile';
import { isInside } from '../../platform/paths';
import { discoverIn } from './discovery';
import { mergeAcrossHosts } from './merge-across-hosts';
import { configReports, hookTestReports, reportOf, type Report } from './report';
import { taskReports } from './task-reports';

export interface Result {
  /** How many files were checked. */
  readonly files: number;
  /** File by file, and from top to bottom. */
  readonly reports: readonly Report[];
}

/** Checks all that lies in `folder`, which is the project or a part of it, and what the user's own setup adds. */
export function checkFolder(context: ProjectContext, folder: string): Result {
  const { project, environment, disk } = context;
  const usesHost = Object.values(HOSTS)
    .flatMap(foldersOf)
    .some((mark) => disk.stat(join(project, mark)));
  const { shares, fileCount } = discoverIn(context, {
    own: usesHost || environment.home !== NO_HOME ? scan(context) : undefined,
    folder,
  });
  const found = shares.flatMap(({ inventory, files, unreadable }) => [
    ...files.flatMap((file) => checkFile(file, inventory).map(reportOf)),
    ...unreadable,
  ]);
  const own = [...taskReports(context), ...hookTestReports(context)].filter(({ source }) =>
    isInside(folder, source.path),
  );
  return {
    files: fileCount,
    reports: [...configReports(context), ...own, ...mergeAcrossHosts(found, disk)].sort(byFile),
  };
}

/** By code unit, which unlike a locale's order is the same on every machine. */
function byFile({ source: a }: Report, { source: b }: Report): number {
  return Number(a.path > b.path) - Number(a.path < b.path);
}
