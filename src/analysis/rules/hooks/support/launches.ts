// What the rules about commands share.
import type { Launch, NamedFile, VariableUse } from '../../../../formats/shell/model';
import { memberOf, stringAt, treeAt } from '../../../../formats/tree';
import { isInside, projectRelative } from '../../../../platform/paths';
import type { Edit } from '../../../../platform/text';
import { isLeftOutOfClone } from '../../../inventory/git-ignore';
import { effectiveAt } from '../../../inventory/hook-table';
import type { Hook, Inventory, InventoryFile } from '../../../inventory/model';
import { eventFactsOf, runsInBackground } from './table';

/** As a shell exits for a program that is not there, and for one that it may not run. */
export const NOT_FOUND = 127;
export const NOT_EXECUTABLE = 126;

export interface FileUse extends NamedFile {
  readonly hook: Hook;
  readonly launch: Launch;
}

export function launchesIn(file: InventoryFile): { hook: Hook; launch: Launch }[] {
  return file.hooks.flatMap((hook) => hook.launches.map((launch) => ({ hook, launch })));
}

export function filesIn(file: InventoryFile): FileUse[] {
  return launchesIn(file).flatMap(({ hook, launch }) =>
    launch.files.map((named) => ({ ...named, hook, launch })),
  );
}

export function scriptsIn(file: InventoryFile): FileUse[] {
  return filesIn(file).filter(({ role }) => role === 'script');
}

/** A sentence that starts with a space, for a failure by which the hook would also block. */
export function alsoBlocks(
  file: InventoryFile,
  { hook, launch }: { hook: Hook; launch?: Launch },
  exitCode = 1,
): string {
  const { blocks, blockingExits } = eventFactsOf(file, hook) ?? {};
  if (!blocks || blockingExits === 'none' || runsInBackground(file, hook) || launch?.decidesExit === false)
    return '';
  // PowerShell has exit codes of its own.
  if (hook.powerShellLine && blockingExits !== 'all') return '';
  const { hookFacts } = file.host;
  // A failure that prints nothing blocks nothing.
  const isHeard =
    hookFacts.failuresBlock && exitCode > 1 && !/[2&]> ?\/dev\/null|2>&1/.test(hook.command ?? '');
  if (blockingExits === 'all' || (hookFacts.failuresBlock ? isHeard : exitCode === hookFacts.blockingExit))
    return ` It exits with ${exitCode}, so it also ${blocks}.`;
  return stringAt(effectiveAt(hookFacts, hook.handler, 'onFailure')) === 'block'
    ? ` Because of "onFailure", it also ${blocks}.`
    : '';
}

/** Whether `path` is installed or built after cloning, unlike the file that needs it. */
export function comesWithSetup({ source }: InventoryFile, path: string, inventory: Inventory): boolean {
  const isLeftOut = (each: string): boolean =>
    isLeftOutOfClone(inventory.disk, inventory.outerProject ?? inventory.project, each);
  return /[/\\]node_modules[/\\]/.test(path) || (isLeftOut(path) && !isLeftOut(source.path));
}

/** The folder of the plugin or skill that the hook belongs to. */
export function ownRoot(file: InventoryFile, { shell }: Hook): string | undefined {
  const { root } = file.host.hookFacts.variables;
  return root && shell.variables[root];
}

/** Makes a word name `path` from a folder that the host provides, so that it holds wherever the hook runs. */
export function anchor(file: InventoryFile, { hook, word }: FileUse, path: string): Edit | undefined {
  if (hook.powerShellLine) return undefined;
  const { root = '', project, projectWord } = file.host.hookFacts.variables;
  const { variables, repository } = hook.shell;
  const anchors = [
    { folder: ownRoot(file, hook), text: `\${${root}}` },
    {
      folder: project ? variables[project] : repository?.(),
      text: hook.line ? projectWord : `\${${project ?? ''}}`,
    },
  ];
  for (const { folder, text } of anchors) {
    if (folder === undefined || !isInside(folder, path)) continue;
    const rest = projectRelative(folder, path);
    return word.source.replaceWith(hook.line ? quotedPath(text, rest) : `${text}/${rest}`);
  }
  return undefined;
}

/** One shell word for the path `rest` below the folder in `variable`. */
export function quotedPath(variable: string, rest: string): string {
  return `"${variable}/${rest.replace(/["$`\\]/g, '\\$&')}"`;
}

/** Whether a settings file gives hooks this variable. */
export function isSetInSettings({ host }: InventoryFile, { files }: Inventory, name: string): boolean {
  const { settingsTable: table } = host.hookFacts.variables;
  return files.some((file) => {
    if (file.kind !== 'settings' || file.host !== host) return false;
    if (table) return memberOf(treeAt(file.root, table), name);
    return file.hooks.some(({ handler }) => memberOf(effectiveAt(host.hookFacts, handler, 'env'), name));
  });
}

/** The variables that name the program, script or folder of a launch that is sure to happen. */
export function launchesByVariable({ launches }: Hook): Map<VariableUse, Launch> {
  const pairs = launches.flatMap((launch) => {
    const { guard, name, args, interpreter, files } = launch;
    // A script whose path is unknown is not among the files.
    const operand = interpreter ? args.slice(0, 1).filter(({ source }) => source.text.includes('/')) : [];
    const words = guard ? [] : [name, ...operand, ...files.map(({ word }) => word)];
    return words.flatMap(({ variables }) => variables.map((use) => [use, launch] as const));
  });
  return new Map(pairs);
}
