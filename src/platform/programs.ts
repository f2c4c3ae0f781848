import { isAbsolute, join } from 'node:path';
import type { Disk } from './disk';
import type { Environment } from './environment';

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
