import { isBuiltin } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { Inventory } from '../../analysis/inventory/model';
import { shown } from '../../analysis/rules/shown';
import { Refusal } from '../../platform/errors';
import type { FileChange } from '../../platform/file-change';
import { isExecutable } from '../../platform/programs';
import type { Source } from '../../platform/text';
import { isOccupied } from './places';

const OWN_LOCATION =
  /__dirname|__filename|import\.meta\.(dirname|url)|__file__|__dir__|BASH_SOURCE|dirname\W+\$\{?0|\$\{0%/;
const JS_IMPORT = /(?:\b(?:require|import)\(|\bfrom |^import )\s*["']([^"'\n]+)["']/gm;
const PYTHON_IMPORT = /^[ \t]*(?:from|import) +(\w+)/gm;
const SCRIPT_NAME = /(?<![\w./-])[\w./-]{1,250}\.(?:sh|bash|py|[cm]?[jt]s|rb|pl|ps1)\b/g;
const ES_MODULE = /^(import[\s{"'*]|export\s)/m;

/** Copies a script into `folder`. The original stays, since more than hooks may run it. */
export function copyScript(
  inventory: Inventory,
  path: string,
  folder: string,
): { copy: string; changes: FileChange[] } {
  const { disk } = inventory;
  const script = disk.readText(path);
  const name = shown(path, inventory);
  if (!script || !Buffer.from(script.text).equals(script.bytes))
    throw new Refusal(`The hook runs ${name}, which Tackle cannot copy, as it is not plain UTF-8 text.`);
  const need = needOf(inventory, script);
  if (need) throw new Refusal(`The hook runs ${name}, which would not work as a copy: it uses ${need}.`);
  // What `.js` means depends on the package around it.
  const copy = join(folder, basename(path).replace(/\.js$/, ES_MODULE.test(script.text) ? '.mjs' : '.cjs'));
  const isThere = disk.readText(copy)?.bytes.equals(script.bytes) ?? false;
  if (!isThere && isOccupied(inventory, copy))
    throw new Refusal(
      `The hook runs ${name}, and a different ${shown(copy, inventory)} is in the way of its copy.`,
    );
  const changes: FileChange[] = isThere ? [] : [{ kind: 'create', path: copy, text: script.text }];
  if (isExecutable(path, inventory.environment, disk) && !isExecutable(copy, inventory.environment, disk))
    changes.push({ kind: 'make-executable', path: copy });
  return { copy, changes };
}

/** The first script that `source` names, of those beside it or in the project. */
export function scriptNamedIn(
  { disk, project, environment }: Inventory,
  { path, text }: Source,
): string | undefined {
  const exists = (name: string): boolean =>
    [dirname(path), project, environment.home].some(
      (base) => join(base, name) !== path && disk.isFile(join(base, name)),
    );
  // The first step may be a variable that holds one of those folders.
  return text
    .match(SCRIPT_NAME)
    ?.flatMap((name) => [name, name.replace(/^\w+\//, '')])
    .find(exists);
}

/** What the script seems to need from where it is. */
function needOf(inventory: Inventory, script: Source): string | undefined {
  const { path, text } = script;
  if (OWN_LOCATION.test(text)) return 'its own location';
  const imported = (pattern: RegExp): string[] => Array.from(text.matchAll(pattern), ([, name = '']) => name);
  const isBeside = (name: string): boolean =>
    [name, `${name}.py`].some((each) => inventory.disk.stat(join(dirname(path), each)));
  const module = /\.[cm]?[jt]s$/.test(path)
    ? imported(JS_IMPORT).find((name) => !isBuiltin(name))
    : imported(PYTHON_IMPORT).find(isBeside);
  return module ?? scriptNamedIn(inventory, script);
}
