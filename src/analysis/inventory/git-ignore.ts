import ignore from 'ignore';
import { dirname, join } from 'node:path';
import { perContent, type Disk } from '../../platform/disk';
import { ancestors, projectRelative } from '../../platform/paths';

export const GITIGNORE = '.gitignore';

const patternsOf = perContent(({ text }) =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(text),
);

/** Whether the `.gitignore` files in `folders`, of which the nearest comes first and decides, name `path`. */
export function isIgnoredBy(disk: Disk, folders: readonly string[], path: string, ending: '' | '/'): boolean {
  const verdicts = folders.flatMap((folder) => {
    const file = disk.readText(join(folder, GITIGNORE));
    return file ? patternsOf(file).test(projectRelative(folder, path) + ending) : [];
  });
  return verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** Whether a fresh clone of `project` lacks `path`, be it a file or a folder. */
export function isLeftOutOfClone(disk: Disk, project: string, path: string): boolean {
  const upward = ancestors(dirname(path));
  const folders = upward.slice(0, upward.indexOf(project) + 1);
  return isIgnoredBy(disk, folders, path, '') || isIgnoredBy(disk, folders, path, '/');
}
