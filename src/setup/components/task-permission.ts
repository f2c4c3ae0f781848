// A skill's own permission lasts one turn. After that the host asks, and offers to allow every `node` command.
import { join } from 'node:path';
import { itemsOf, stringAt, treeAt } from '../../formats/tree';
import type { Wiring } from '../../hosts/wiring';
import { Refusal } from '../../platform/errors';
import { textAfter } from '../../platform/file-change';
import { listedAmong } from '../../platform/git/ignore';
import { otherCheckouts } from '../../platform/git/worktrees';
import { resolveSymlinks } from '../../platform/paths';
import { LAUNCHER } from './catalogue';
import type { Draft } from './draft';
import { exclusionOf } from './git-exclude';
import { openSettings, type HostSettings } from './host-settings';
import type { SettingsEditor } from './settings-editor';

const COMMAND_END = `/tackle-tasks/../${LAUNCHER}" task`;

type Permissions = NonNullable<Wiring['permissions']>;

export const TASK_PERMISSION_NOTE =
  "After a skill's first turn, the agent asks before each task command. To allow those commands and no others, install with --allow-tasks.";

/** The rules hold this machine's paths, so they go into the user's own settings, out of git's sight. */
export function allowTasks(draft: Draft): void {
  const { project } = draft.context;
  const folders = [resolveSymlinks(project), ...otherCheckouts(project).map((each) => each.project)];
  if (!draft.settings.some(({ host }) => host.wiring.permissions))
    throw new Refusal('None of the hosts here takes such a rule.');
  for (const settings of draft.settings)
    editRules(draft, settings, 'allows the task commands', (editor, rules, { file, list, ruleFor }) => {
      hideFromGit(draft, file);
      const wanted = folders.map((folder) =>
        ruleFor(`node "${join(folder, settings.host.wiring.skillsFolder)}${COMMAND_END}`),
      );
      for (const rule of wanted.filter((each) => !rules.includes(each))) editor.append(list, rule);
    });
}

export function revokeTasks(draft: Draft, hosts: readonly HostSettings[]): void {
  for (const settings of hosts) {
    const { file = '' } = settings.host.wiring.permissions ?? {};
    const text = file && draft.context.disk.readText(join(draft.context.project, file))?.text;
    if (!text?.includes(JSON.stringify(COMMAND_END).slice(1, -1))) continue;
    editRules(draft, settings, "Tackle's rules taken out", (editor, rules, { list }) => {
      for (const [index, rule] of [...rules.entries()].reverse())
        if (rule.includes(COMMAND_END)) editor.remove([...list, index]);
    });
  }
}

function editRules(
  draft: Draft,
  { host, files }: HostSettings,
  reason: string,
  edit: (editor: SettingsEditor, rules: readonly string[], permissions: Permissions) => void,
): void {
  const { permissions } = host.wiring;
  if (!permissions) return;
  const own = openSettings(draft.context, host, permissions.file, { containers: {} });
  // The draft writes a file that holds Tackle's hooks itself.
  const { path, editor } = files.find((file) => file.path === own.path) ?? own;
  edit(
    editor,
    itemsOf(treeAt(editor.root, ...permissions.list)).map((item) => stringAt(item) ?? ''),
    permissions,
  );
  if (editor === own.editor) draft.write(path, editor.text, reason, { isUsers: true });
}

function hideFromGit(draft: Draft, file: string): void {
  const { context, lock } = draft;
  if (listedAmong(context, [file]).length > 0)
    throw new Refusal(`Git tracks ${file}, and the rule would hold a path of this machine.`);
  const exclusion = !lock.local && exclusionOf(context, file);
  if (exclusion)
    draft.write(exclusion.path, textAfter(exclusion), exclusion.reason, {
      within: exclusion.within,
      isUsers: true,
      isFirst: true,
    });
}
