import { join } from 'node:path';
import { HOSTS } from '../../hosts';
import { foldersOf } from '../../hosts/profile';
import type { Disk } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { CONFIG_FILE, LOCK_FILE } from '../../platform/layout';
import { ancestors, resolveSymlinks, isInside } from '../../platform/paths';

/** The project, plugin or collection that `folder` is in. The home folder has the same marks, but is none. */
export function projectOf(folder: string, { home }: Environment, disk: Disk): string {
  const realHome = resolveSymlinks(home);
  const folders = ancestors(folder).filter((each) => !isInside(each, realHome));
  const nearestWith = (...names: string[]): string | undefined =>
    folders.find((each) => names.some((name) => disk.stat(join(each, name))));
  const hostMarks = Object.values(HOSTS).flatMap((host) => [
    ...foldersOf(host),
    host.packaging?.mark ?? host.folder,
  ]);
  const settings = Object.values(HOSTS).map(({ wiring }) => wiring.settingsFiles[0]);
  return (
    nearestWith(LOCK_FILE, '.git', ...settings) ??
    nearestWith(CONFIG_FILE) ??
    nearestWith(...hostMarks) ??
    folder
  );
}
