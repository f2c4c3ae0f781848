import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../base/environment';
import { LOCK_FILE } from '../base/layout';
import { ancestors, destination, isInside } from '../base/paths';
import { HOSTS } from '../hosts';

/** The project that `start` is in. The home folder has the hosts' folders too, but is never a project. */
export function findProject(start: string, { home }: Environment): string {
  const realHome = destination(home);
  const folders = ancestors(start).filter((folder) => !isInside(folder, realHome));
  const nearestWith = (...names: string[]): string | undefined =>
    folders.find((folder) => names.some((name) => existsSync(join(folder, name))));
  const hosts = Object.values(HOSTS);
  return nearestWith(LOCK_FILE, '.git') ?? nearestWith(...hosts.map(({ folder }) => folder)) ?? start;
}
