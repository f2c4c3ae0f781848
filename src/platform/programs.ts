import { isAbsolute, join } from 'node:path';
import type { Disk } from './disk';
import type { Environment } from './environment';
import { editorNodeFolder } from './layout';

/** All that macOS gives to a program that is started from the Dock. */
const DOCK_PATH = /^(\/usr)?\/s?bin$/;
const USUAL_ON_MACOS = ['/opt/homebrew/bin', '/usr/local/bin'];

/** Whether no shell has set PATH up. It then says nothing of what an agent finds in a terminal. */
function hasDockPath(environment: Environment): boolean {
  const { platform, variables } = environment;
  const isGiven = (folder: string): boolean =>
    DOCK_PATH.test(folder) || folder === editorNodeFolder(environment);
  return platform === 'darwin' && (variables.PATH ?? '').split(':').every(isGiven);
}

/** Adds to such a PATH the folders in which programs usually are. */
export function withUsualPath(environment: Environment): Environment {
  if (!hasDockPath(environment)) return environment;
  const { home, variables, systemRoot = '/' } = environment;
  const usual = [join(home, '.local/bin'), ...USUAL_ON_MACOS.map((folder) => join(systemRoot, folder))];
  return { ...environment, variables: { ...variables, PATH: [...usual, variables.PATH].join(':') } };
}

/** Whether a hook would surely not find this program. */
export function lacksProgram(name: string, environment: Environment, disk: Disk): boolean {
  return !hasDockPath(environment) && !findProgram(name, environment, disk);
}

/** The file that a shell would run for `name`. It is looked for, never run. */
export function findProgram(name: string, environment: Environment, disk: Disk): string | undefined {
  const { PATH = '', PATHEXT = '.EXE' } = environment.variables;
  const extensions = environment.platform === 'win32' ? [...PATHEXT.split(';'), ''] : [''];
  return PATH.split(pathDelimiter(environment))
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => extensions.map((extension) => join(folder, name + extension)))
    .find((path) => isExecutable(path, environment, disk));
}

export function isExecutable(path: string, { platform }: Environment, disk: Disk): boolean {
  return disk.isFile(path) && (platform === 'win32' || ((disk.stat(path)?.mode ?? 0) & 0o111) !== 0);
}

export function pathDelimiter({ platform }: Environment): string {
  return platform === 'win32' ? ';' : ':';
}
