import { join, relative, resolve } from 'node:path';
import type { Disk } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { mainCheckoutOf } from '../../platform/git/folder';
import { ancestors } from '../../platform/paths';
import type { ProjectContext } from '../host';

/** The folders that the host reads when it is started in the project. */
export interface Layers {
  /** From the project up to the root of its repository. */
  readonly folders: readonly string[];
  /** The same path in the repository's main checkout, with links resolved as the host has them. */
  inMainCheckout(path: string): string;
  /** The root of the main checkout. */
  readonly root: string;
}

export function homeFolder({ home, variables }: Environment): string {
  return resolve(variables.CODEX_HOME || join(home, '.codex'));
}

/** The top folder of the checkout that holds the project. */
export function checkoutOf({ project, disk }: ProjectContext): string | undefined {
  return ancestors(project).find((folder) => isCheckout(disk, folder));
}

export function layersOf(context: ProjectContext): Layers {
  const { project, disk } = context;
  const upward = ancestors(project);
  const top = checkoutOf(context) ?? project;
  const root = disk.realPath(mainCheckoutOf(top, disk) ?? top);
  return {
    folders: upward.slice(0, upward.indexOf(top) + 1),
    inMainCheckout: (path) => join(root, relative(top, path)),
    root,
  };
}

function isCheckout(disk: Disk, folder: string): boolean {
  return disk.isFile(join(folder, '.git/HEAD')) || disk.isFile(join(folder, '.git'));
}
