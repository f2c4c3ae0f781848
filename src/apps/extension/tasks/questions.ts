import * as vscode from 'vscode';
import type { Answer, Question } from '../../../packs/tasks/files/settle';
import { withoutIcons } from '../commands/ask';
import { confirms } from '../notify';

export type EditorAnswer = Answer & { readonly takeOver?: boolean };

/** Nothing, if the user backs out. */
export async function askInEditor({
  about: { doubts = [], branch, holder },
}: Question): Promise<EditorAnswer | undefined> {
  if (holder) return (await confirms(holder, 'Take Over')) ? { takeOver: true } : undefined;
  if (branch) return (await confirms(branch, 'Commit Here')) ? { here: true } : undefined;
  const picked = await vscode.window.showQuickPick(
    doubts.map(({ path, reason }) => ({ label: withoutIcons(path), description: reason, path })),
    {
      title: 'Mark Task Done',
      placeHolder: 'Which of these files are part of the task?',
      canPickMany: true,
      ignoreFocusOut: true,
    },
  );
  return picked && (picked.length > 0 ? { include: picked.map(({ path }) => path) } : { exclude: ['.'] });
}
