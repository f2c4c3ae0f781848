// The script of a new hook: a starter, or one that the user already has.
import { extname, join } from 'node:path';
import type { Inventory } from '../../analysis/inventory/model';
import { shown } from '../../analysis/rules/shown';
import type { ScriptLanguage } from '../../hosts/authoring';
import type { Host, Scope } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import type { FileChange } from '../../platform/file-change';
import { isInside } from '../../platform/paths';
import { findProgram, isExecutable } from '../../platform/programs';
import { scriptsFolder } from './places';
import { starterScript } from './starter-script';

/** A script, with what it takes to start it. */
interface Runnable {
  readonly path: string;
  readonly interpreter?: string;
  readonly changes: readonly FileChange[];
  /** The rule whose findings `changes` put right. */
  readonly fixesRule?: string;
}

/** `.cjs` means the same whatever the `type` of the package around it. */
export const EXTENSIONS: Record<ScriptLanguage, string> = { node: '.cjs', sh: '.sh', python: '.py' };

export function newScript(
  inventory: Inventory,
  host: Host,
  { scope, event, name, language }: { scope: Scope; event: string; name: string; language: ScriptLanguage },
): Runnable {
  const path = join(scriptsFolder(inventory, host, scope), name + EXTENSIONS[language]);
  return {
    path,
    interpreter: language === 'python' ? python(inventory) : language,
    changes: [{ kind: 'create', path, text: starterScript(host, event, language) }],
    fixesRule: 'script-missing',
  };
}

export function existingScript(inventory: Inventory, scope: Scope, path: string): Runnable {
  const { disk, project } = inventory;
  const name = shown(path, inventory);
  if (!disk.isFile(path)) throw new Refusal(`${name} is not a file.`);
  if (scope === 'project' && !isInside(project, path))
    throw new Refusal(
      `${name} is outside the project, so others would not have it. Choose a scope that is only yours.`,
    );
  // PowerShell ignores the #! line.
  const startsItself =
    inventory.environment.platform !== 'win32' && disk.readText(path)?.text.startsWith('#!');
  const interpreter = startsItself ? undefined : interpreterOf(inventory, path);
  if (interpreter || isExecutable(path, inventory.environment, disk))
    return { path, interpreter, changes: [] };
  if (!disk.readText(path)?.text.startsWith('#!'))
    throw new Refusal(`Tackle cannot tell what runs ${name}. Give it a #! line.`);
  return { path, changes: [{ kind: 'make-executable', path }], fixesRule: 'script-not-executable' };
}

function interpreterOf(inventory: Inventory, path: string): string | undefined {
  const ending = extname(path);
  if (/^\.[cm]?js$/.test(ending)) return 'node';
  if (/^\.(ba)?sh$/.test(ending)) return 'bash';
  return ending === '.py' ? python(inventory) : undefined;
}

function python({ environment, disk }: Inventory): string {
  // On Windows, `python3` is most often a stub that opens the Store.
  const names = environment.platform === 'win32' ? ['python', 'python3'] : ['python3', 'python'];
  return names.find((name) => findProgram(name, environment, disk)) ?? 'python3';
}
