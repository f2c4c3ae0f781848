// What holds a hook to the scope that it is in.
import { dirname, resolve } from 'node:path';
import type { HookItem } from '../../analysis/inventory/item';
import type { Hook, Inventory } from '../../analysis/inventory/model';
import { shown } from '../../analysis/rules/shown';
import type { Launch, Word } from '../../formats/shell/model';
import { stringAt, treesIn, type Tree } from '../../formats/tree';
import type { Host, Scope } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import { isInside } from '../../platform/paths';

export interface ScopeDependency {
  readonly word: Word;
  readonly path?: string;
  readonly isScript?: boolean;
  /** Why the hook cannot move while this word stays as it is. */
  readonly reason: string;
}

/** They run what the project defines, and `make` blocks by its exit code where there is nothing to run. */
const TASK_RUNNERS = new Set(['make', 'just', 'task', 'npm', 'pnpm', 'yarn']);
const FILE_TESTS = new Set(['[', 'test']);
const CHECKS_EXISTENCE = /mkdir|makedirs|exists|(\[|test) (! )?-[defrsx] /;
const HOME_FOLDER = /(?<![\w.}/])\/(Users|home)\/[^/\s]+\/|\b[A-Za-z]:[\\/]+Users[\\/]/;

/** The words of a hook's command that would fail for those whom the hook reaches from `scope`. */
export function scopeDependenciesOf(
  inventory: Inventory,
  { launches }: Hook,
  scope: Scope,
): ScopeDependency[] {
  if (scope === 'local') return [];
  const { project, environment } = inventory;
  const isOutOfReach = (path: string): boolean =>
    scope === 'user'
      ? isInside(project, path) && path !== project
      : isInside(environment.home, path) && !isInside(project, path);
  const tests = launches.filter(({ program = '' }) => FILE_TESTS.has(program));
  // A hook that first looks for a file is ready for its absence.
  const tested = new Set(tests.flatMap((test) => namedBy(inventory, test)).map(({ path }) => path));
  const lacking = scope === 'user' ? 'other projects do not have' : 'only you have';
  const files = launches
    .flatMap((launch) => namedBy(inventory, launch))
    .filter(({ path }) => isOutOfReach(path) && !tested.has(path))
    .map((file) => ({ ...file, reason: `The hook needs ${shown(file.path, inventory)}, which ${lacking}.` }));
  const tasks = launches
    .filter(({ program = '' }) => scope === 'user' && tested.size === 0 && TASK_RUNNERS.has(program))
    .map(({ name }) => ({
      word: name,
      reason: `The hook has ${name.source.text} run a task that ${lacking}.`,
    }));
  return [...files, ...tasks];
}

/**
 * Looks for paths that are no word of a command: in a redirection, another key, or a script that comes along.
 * `handler` is the hook as it will be written.
 */
export function refuseStrayPaths(inventory: Inventory, item: HookItem, handler: Tree, scope: Scope): void {
  const scripts = scopeDependenciesOf(inventory, item.hook, scope).flatMap(({ path, isScript }) =>
    isScript && path ? (inventory.disk.readText(path)?.text ?? []) : [],
  );
  for (const text of [...treesIn(handler).flatMap((tree) => stringAt(tree) ?? []), ...scripts]) {
    if (scope === 'project' && holdsPersonalPath(inventory, text))
      throw new Refusal(
        'The hook holds a path of this machine, and the project shares its hooks. Take that path out first.',
      );
    const path = scope === 'user' && projectPathIn(inventory, item.file.host, text);
    if (path) throw new Refusal(`The hook uses ${path}, which other projects do not have.`);
  }
}

function holdsPersonalPath({ project, environment }: Inventory, text: string): boolean {
  return HOME_FOLDER.test(text) || text.includes(project) || text.includes(`${environment.home}/`);
}

/** A shell that cannot open a file for a redirection exits with 2, which blocks. */
function projectPathIn({ disk, project }: Inventory, host: Host, text: string): string | undefined {
  if (CHECKS_EXISTENCE.test(text)) return undefined;
  const variables = Object.entries(host.hookVariables(project)).filter(([, value]) => value === project);
  const names = [...variables.map(([name]) => name), '--show-toplevel'].join('|');
  const pattern = new RegExp(String.raw`(?:(?:${names})\W{0,2}/|(?<![=-])[<>] ?"?)([\w.][\w./-]*)`, 'g');
  return Array.from(text.matchAll(pattern), ([, path = '']) => path).find((path) =>
    path.includes('/') ? disk.isFolder(resolve(project, dirname(path))) : disk.isFile(resolve(project, path)),
  );
}

function namedBy(
  { disk, project }: Inventory,
  { files, args }: Launch,
): { word: Word; path: string; isScript: boolean }[] {
  const operands = args.flatMap((word) => {
    const value = word.value?.replace(/^--[\w-]+=/, '');
    if (!value || files.some((file) => file.word === word)) return [];
    const path = resolve(project, value);
    return disk.isFile(path) ? { word, path, isScript: false } : [];
  });
  return [...files.map(({ word, path, role }) => ({ word, path, isScript: role === 'script' })), ...operands];
}
