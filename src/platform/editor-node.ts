// Lets `node` stand for the editor's own Node, on a machine that has no other.
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Disk } from './disk';
import type { Environment } from './environment';
import { editorNodeFolder } from './layout';
import { findProgram, pathDelimiter } from './programs';
import { singleQuoted } from './text';
import { writeAtomically } from './write';

/** Which `node` a shell with these variables would start. */
export function nodeOnPath(environment: Environment, disk: Disk): 'own' | 'editor' | undefined {
  const path = findProgram('node', environment, disk);
  return path === undefined ? path : dirname(path) === editorNodeFolder(environment) ? 'editor' : 'own';
}

/** Has this process and its children find the editor's Node. It returns what it has added to the end of PATH. */
export function addEditorNodeToPath(environment: Environment): string {
  const folder = editorNodeFolder(environment);
  const program = process.execPath;
  // Git Bash on Windows runs the first, and PowerShell the second.
  writeAtomically(
    join(folder, 'node'),
    `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${singleQuoted(program)} "$@"\n`,
  );
  chmodSync(join(folder, 'node'), 0o755);
  if (environment.platform === 'win32')
    writeAtomically(join(folder, 'node.cmd'), windowsLauncher(program, environment));
  const addition = pathDelimiter(environment) + folder;
  if (!process.env.PATH?.endsWith(addition)) process.env.PATH = (process.env.PATH ?? '') + addition;
  return addition;
}

/** cmd.exe reads its files in a legacy code page, so the user's name must not stand in one. */
function windowsLauncher(program: string, { home }: Environment): string {
  const [start, rest] = program.toLowerCase().startsWith(`${home.toLowerCase()}\\`)
    ? ['%USERPROFILE%', program.slice(home.length)]
    : ['', program];
  return `@setlocal\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@"${start}${rest.replaceAll('%', '%%')}" %*\r\n`;
}
