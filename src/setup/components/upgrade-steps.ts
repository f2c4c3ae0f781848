import lt from 'semver/functions/lt.js';
import { isStructureTracked } from '../../packs/context/structure';
import { reformatted, tasksChangedElsewhere } from '../../packs/tasks/layout';
import { readBoard, taskPath } from '../../packs/tasks/read';
import { validateChanges } from '../../platform/change-guards';
import { attempt } from '../../platform/errors';
import { editFile } from '../../platform/file-change';
import { STRUCTURE_FILE } from '../../platform/layout';
import { GIT_HOOK } from './catalogue';
import type { Draft } from './draft';
import { lintOfferNote, lintToOffer } from './lint-offer';

/** Before 0.2.0, git's hook committed STRUCTURE.json and ran a guessed linter. Both are now the user's choice. */
export function upgrade(draft: Draft): void {
  const { context, lock } = draft;
  const installed = lock.components[GIT_HOOK.id]?.version;
  if (!installed || !lt(installed, '0.2.0')) return;
  layOutTasks(draft);
  if (isStructureTracked(context.project))
    draft.note(
      `Git tracks ${STRUCTURE_FILE}, so each commit still updates it. To keep it out of git, run \`git rm --cached ${STRUCTURE_FILE}\` and commit.`,
    );
  const lint = lock.packs.includes('workflow') && lintToOffer(context);
  if (lint) draft.note(lintOfferNote(lint));
}

/** In 0.1.0's layout, git cannot merge changes to two fields that follow each other. */
function layOutTasks(draft: Draft): void {
  const { context } = draft;
  const open = readBoard(context).tasks.filter(({ status }) => status !== 'done');
  const busy = tasksChangedElsewhere(context.project);
  for (const task of open.filter(({ name }) => !busy.has(name))) {
    const path = taskPath(context.project, task);
    const file = context.disk.readText(path);
    const text = file && reformatted(file, task);
    // A task that cannot be written must not hold up the update.
    if (text && attempt(() => (validateChanges(context, [editFile(file)]), true)))
      draft.write(path, text, 'laid out so that branches merge');
  }
  if (open.some(({ name }) => busy.has(name)))
    draft.note(
      'Tasks that another branch has changed keep their layout. Once it is merged, run `tackle task format`.',
    );
}
