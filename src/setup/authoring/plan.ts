import { dirname } from 'node:path';
import type { Fix } from '../../analysis/rules/rule';
import { setText, type FileChange, type TextEdit } from '../../platform/file-change';
import { isInside } from '../../platform/paths';
import type { Plan, PlannedChange } from '../components/plan';
import type { Authored } from './create';

/** What the editor would do at once, as a plan that the command line can show first. It may only write text. */
export function planOf(project: string, ...fixes: (Fix & Partial<Authored>)[]): Plan {
  const planned = new Map<string, TextEdit & PlannedChange>();
  for (const { title, changes } of fixes) {
    for (const change of changes.map(asEdit)) {
      const { path } = change;
      const earlier = planned.get(path)?.edits ?? [];
      planned.set(path, {
        ...change,
        // Two hosts that read one file ask for the same edit.
        edits: [
          ...earlier,
          ...change.edits.filter(({ start }) => !earlier.some((edit) => edit.start === start)),
        ],
        reason: title.charAt(0).toLowerCase() + title.slice(1),
        isUsers: true,
        // The user has named something in their home folder.
        ...(!isInside(project, path) && { within: dirname(path) }),
      });
    }
  }
  const notes = fixes.flatMap(({ nextStep }) => nextStep ?? []);
  return { changes: [...planned.values()], conflicts: [], notes, placesRuntime: false };
}

function asEdit(change: FileChange): TextEdit {
  const written = change.kind === 'create' ? setText(change.path, undefined, change.text) : change;
  if (written.kind !== 'edit') throw new Error(`A plan cannot ${written.kind} a file.`);
  return written;
}
