import { delimiter, isAbsolute, join } from 'node:path';
import type { Disk } from './disk';
import type { Environment } from './environment';

const WINDOWS = process.platform === 'win32';

/** The file that a shell would run for `name`. It is looked for, never run. */
export function findProgram(name: string, { variables }: Environment, disk: Disk): string | undefined {
  const endings = WINDOWS ? [...(variables.PATHEXT ?? '.EXE').split(delimiter), ''] : [''];
  return (variables.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .find((path) => isExecutable(path, disk));
}

export function isExecutable(path: string, disk: Disk): boolean {
  return disk.isFile(path) && (WINDOWS || ((disk.stat(path)?.mode ?? 0) & 0o111) !== 0);
}
