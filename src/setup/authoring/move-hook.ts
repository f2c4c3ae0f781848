import { isDeepStrictEqual } from 'node:util';
import type { HookItem } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { errorsIn } from '../../analysis/rules/check';
import type { Word } from '../../formats/shell/model';
import type { WrittenHook } from '../../hosts/hook-format';
import type { ConfigSource, Scope } from '../../hosts/host';
import { parseSettings } from '../../hosts/settings-format';
import { Refusal } from '../../platform/errors';
import type { FileChange } from '../../platform/file-change';
import { isInside, projectRelative } from '../../platform/paths';
import { applyEdits, locate, type Edit } from '../../platform/text';
import { decode } from '../../platform/text-file';
import { removeKeepingPlaces } from '../components/hook-list';
import { copyScript, scriptNamedIn } from './copy-script';
import type { Authored } from './create';
import { refuseIfMoveEnables } from './move-switches';
import { scriptsFolder, shellWordFor } from './places';
import { refuseStrayPaths, scopeDependenciesOf } from './scope-dependencies';
import { addHook, changeSettings, refusalFor } from './settings';

/** Moves one hook to another settings file, with its matcher. */
export function moveHook(inventory: Inventory, item: HookItem, target: ConfigSource): Authored {
  const { file, hook } = item;
  const event = hook.event.key;
  refuseIfUnfit(inventory, item, target.scope);
  refuseIfMoveEnables(inventory, item, target.scope);
  const { host, place, source } = file;
  const { edits, copies } = repoint(inventory, item, target.scope);
  const { root } = parseSettings(
    decode(source.path, Buffer.from(applyEdits(source.text, edits))),
    place.format?.syntax,
  );
  const { path } = hook;
  const written = host.hookFormat.read(root);
  const moved = path && written.find((each) => isDeepStrictEqual(each.path, path));
  if (!moved) throw new Refusal('This hook is not in a list of hooks. Fix that first.');
  const positionsOf = (hooks: readonly WrittenHook[]): unknown => hooks.map(({ position }) => position);
  const steps = [host.wiring.approval];
  const removal = changeSettings(inventory, place, (editor) => {
    const removed = host.hookFormat.removalPath(root, path);
    // Tackle cannot replace a table in TOML.
    if (place.format?.syntax === 'toml') editor.remove(removed);
    else removeKeepingPlaces(inventory, host, place, editor, removed);
    const staying = positionsOf(written.filter((each) => each !== moved));
    if (!isDeepStrictEqual(positionsOf(host.hookFormat.read(editor.root)), staying))
      steps.push(host.wiring.moved);
  });
  refuseStrayPaths(inventory, item, moved.handler, target.scope);
  const addition = changeSettings(inventory, target, (editor) =>
    addHook(editor, host, event, host.hookFormat.entryOf(moved)),
  );
  return {
    title: `Move the ${event} hook to the ${target.scope} scope${copies.length > 0 ? ', with a copy of its script' : ''}`,
    changes: [...copies, ...addition, ...removal],
    open: target.path,
    nextStep: steps.filter(Boolean).join(' ') || undefined,
  };
}

function refuseIfUnfit(inventory: Inventory, { file, hook }: HookItem, scope: Scope): void {
  const error = errorsIn(file, inventory).find(({ hooks }) => hooks?.includes(hook));
  if (error) throw refusalFor(inventory, error);
  if (scope === 'local') return;
  if (hook.switchedOff) throw new Refusal('Enable this hook first, so that Tackle can see what it needs.');
  // Tackle does not write PowerShell, so it cannot point such a command at a copy.
  const script =
    (hook.powerShellLine !== undefined || hook.launches.length === 0) &&
    scriptNamedIn(inventory, { path: file.source.path, text: hook.command ?? '' });
  if (script) throw new Refusal(`The hook runs ${script}, which Tackle cannot bring along.`);
}

/** Makes the command name its files in a way that holds in `scope`, copying the scripts that are out of reach. */
function repoint(
  inventory: Inventory,
  item: HookItem,
  scope: Scope,
): { edits: Edit[]; copies: FileChange[] } {
  const { file, hook } = item;
  const paths = new Map(scope === 'project' ? absoluteInProject(inventory, item) : []);
  const copies = new Map<string, { original: string; changes: FileChange[] }>();
  const dependencies = scopeDependenciesOf(inventory, hook, scope);
  for (const { word, path, reason } of dependencies) {
    const refusal = new Refusal(reason, locate(file.source, word.source.span.start));
    // To a wrapper such as `uv run`, the script is also an argument.
    if (!path || !dependencies.some((dependency) => dependency.isScript && dependency.path === path))
      throw refusal;
    const { copy, changes } = copyScript(inventory, path, scriptsFolder(inventory, file.host, scope));
    if ((copies.get(copy)?.original ?? path) !== path) throw refusal;
    copies.set(copy, { original: path, changes });
    paths.set(word, copy);
  }
  if (paths.size > 0 && (hook.nodes.windowsCommand ?? hook.powerShellLine))
    throw new Refusal(
      "Tackle cannot rewrite the paths in this hook's command for Windows. Move the hook by hand.",
    );
  const edits = Array.from(paths, ([word, path]) => {
    const edit = word.source.replaceWith(spell(inventory, item, scope, path));
    if (!edit)
      throw new Refusal(`Tackle cannot rewrite ${word.source.text} in this command. Move the hook by hand.`);
    return edit;
  });
  return { edits, copies: [...copies.values()].flatMap(({ changes }) => changes) };
}

function absoluteInProject({ project }: Inventory, { hook }: HookItem): [Word, string][] {
  return hook.launches
    .flatMap(({ files }) => files)
    .filter(
      ({ word, path }) =>
        isInside(project, path) && /^["']?(~|\$\{?HOME\b|\/|[A-Za-z]:)/.test(word.source.text),
    )
    .map(({ word, path }) => [word, path]);
}

/** With `args` there is no shell, and the host fills in only its own variables. */
function spell(inventory: Inventory, { file: { host }, hook }: HookItem, scope: Scope, path: string): string {
  if (hook.line) return shellWordFor(inventory, host, scope, path);
  return scope === 'user'
    ? path
    : `\${${host.hookFacts.variables.project}}/${projectRelative(inventory.project, path)}`;
}
