import { isAbsolute } from 'node:path';
import type { Launch, Word } from '../../../formats/shell/model';
import { findProgram, isExecutable, lacksProgram } from '../../../platform/programs';
import type { Hook, Inventory, InventoryFile } from '../../inventory/model';

import type { Fix, Problem, Rule } from '../rule';
import { shown } from '../shown';
import { fix } from './support/fixes';
import { alsoBlocks, isSetInSettings, launchesIn, NOT_FOUND } from './support/launches';
import { readScripts } from './support/scripts';

const LOOKS_FOR_PROGRAM = /\b(command -[vV]|which|type|hash) /;

/** The only rule whose findings depend on what is installed, so that CI can turn it off alone. */
export const programMissing: Rule = {
  id: 'program-missing',
  *check(file, inventory) {
    // Git Bash brings programs that are not in the editor's PATH.
    if (inventory.environment.platform === 'win32') return;

    for (const use of launchesIn(file)) {
      const { name, files, program, guard } = use.launch;
      const path = files.find(({ role }) => role === 'program')?.path;
      const wanted = path ?? (program?.includes('/') ? undefined : program);
      if (!wanted || use.hook.syntax.error || (guard && !isSoleInterpreter(use))) continue;
      if (!isMissing(file, wanted, use.launch, inventory)) continue;
      const problem = report(file, use, name, describe(wanted, use.hook, inventory));
      yield {
        ...problem,
        cause: wanted,
        fixes: wanted === 'python' ? changeTo('python3', file, name, inventory) : [],
      };
    }
    for (const use of readScripts(file, inventory.disk)) {
      const { shebang, launch, path, word } = use;
      if (!shebang || launch.guard || !isMissing(file, shebang, launch, inventory)) continue;
      const fault = `the #! line of ${shown(path, inventory)} names ${shebang}, which is not installed`;
      yield { ...report(file, use, word, fault), cause: shebang };
    }
  },
};

/** A guard such as `|| true` only hides that the script never runs, unless the command has another way or looks first. */
function isSoleInterpreter({ hook, launch }: { hook: Hook; launch: Launch }): boolean {
  return (
    launch.interpreter !== undefined &&
    hook.launches.every((other) => other === launch || !other.interpreter) &&
    !LOOKS_FOR_PROGRAM.test(hook.command ?? '')
  );
}

function isMissing(
  file: InventoryFile,
  program: string,
  { usesPath }: Launch,
  inventory: Inventory,
): boolean {
  const { environment, disk } = inventory;
  if (isAbsolute(program)) return !isExecutable(program, environment, disk);
  return usesPath && lacksProgram(program, environment, disk) && !isSetInSettings(file, inventory, 'PATH');
}

function changeTo(program: string, file: InventoryFile, { source }: Word, inventory: Inventory): Fix[] {
  if (!findProgram(program, inventory.environment, inventory.disk)) return [];
  return fix(file, `Change to ${program}`, source.replaceWith(program));
}

function describe(program: string, { line }: Hook, inventory: Inventory): string {
  if (isAbsolute(program)) return `${shown(program, inventory)} is not installed`;
  const hint = !line && program.includes(' ') ? ' (with "args", "command" holds the program alone)' : '';
  return `there is no program "${program}" in the PATH${hint}`;
}

function report(
  file: InventoryFile,
  use: { hook: Hook; launch: Launch },
  word: Word,
  fault: string,
): Problem {
  return {
    severity: use.launch.guard ? 'warning' : 'error',
    isSuspect: true,
    span: word.source.span,
    hooks: [use.hook],
    message: `This hook cannot start on this machine: ${fault}.${alsoBlocks(file, use, NOT_FOUND)} Install it, or correct the name.`,
  };
}
