// Where the shells of Windows are.
import { dirname, join } from 'node:path';
import type { Disk } from './disk';
import type { Environment } from './environment';
import { ancestors } from './paths';
import { findProgram } from './programs';

/** Git for Windows puts only `git` on PATH. A `bash` there is most often WSL's, which sees other files. */
export function findGitBash(environment: Environment, disk: Disk): string | undefined {
  const { ProgramFiles, 'ProgramFiles(x86)': olderPrograms } = environment.variables;
  const git = findProgram('git', environment, disk);
  return [
    ...[ProgramFiles, olderPrograms].flatMap((folder) => (folder ? join(folder, 'Git') : [])),
    ...(git ? ancestors(dirname(git)).slice(1, 3) : []),
  ]
    .map((folder) => join(folder, 'bin/bash.exe'))
    .find((path) => disk.isFile(path));
}

/** How to start a command in PowerShell 7, or else in the one that comes with Windows. */
export function inPowerShell(
  command: string,
  environment: Environment,
  disk: Disk,
): { program: string; args: string[] } {
  return {
    program: findProgram('pwsh', environment, disk) ?? 'powershell',
    args: ['-NoProfile', '-NonInteractive', '-Command', command],
  };
}

/** Without this, PowerShell turns every exit code but 0 into 1. */
export function keepingExitCode(command: string): string {
  return `${command}\nif ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`;
}
