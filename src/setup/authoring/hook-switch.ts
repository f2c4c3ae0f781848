import { isDeepStrictEqual } from 'node:util';
import { excerptOf, hooksIn, OFF_PREFIX } from '../../analysis/inventory/hook-table';
import type { HookItem } from '../../analysis/inventory/item';
import { eventFactsOf } from '../../analysis/rules/hooks/support/table';
import { parseFrontmatter } from '../../formats/frontmatter';
import { stringAt } from '../../formats/tree';
import { editFile, type FileChange } from '../../platform/file-change';
import { applyEdits, type Edit } from '../../platform/text';

/** Puts the prefix before a hook's command, or takes it away. Nothing, where that is not safe. */
export function toggleHook(item: HookItem): FileChange | undefined {
  const { file, hook } = item;
  const command = excerptOf(file.source.text, hook.nodes.command);
  if (
    !command?.text ||
    !(hook.line ?? hook.powerShellLine) ||
    file.place.plugin ||
    file.place.scope === 'managed'
  )
    return undefined;
  // The command for Windows would still run.
  if (hook.nodes.windowsCommand) return undefined;
  // The host fails if a hook that has taken over its work does nothing.
  if (!hook.switchedOff && eventFactsOf(file, hook)?.takesOver) return undefined;
  const { start, end } = command.slice(0, hook.switchedOff ? OFF_PREFIX.length : 1).span;
  const edit = hook.switchedOff ? { start, end, text: '' } : { start, end: start, text: OFF_PREFIX };
  const toggled = hook.switchedOff ? command.text.slice(OFF_PREFIX.length) : OFF_PREFIX + command.text;
  const isSafe = file.kind === 'settings' ? !file.problem : changesOnlyThis(item, edit, toggled);
  return isSafe ? editFile(file.source, edit) : undefined;
}

/** In YAML an alias may share the command, and a prefix may change how the rest of it is read. */
function changesOnlyThis({ file, hook }: HookItem, edit: Edit, toggled: string): boolean {
  const text = applyEdits(file.source.text, [edit]);
  const { root, problem } = parseFrontmatter(text);
  const after = hooksIn(text, root, hook.shell, file.host).hooks.map(({ nodes }) => stringAt(nodes.command));
  const wanted = file.hooks.map((each) => (each === hook ? toggled : stringAt(each.nodes.command)));
  return !problem && isDeepStrictEqual(after, wanted);
}
