import lt from 'semver/functions/lt.js';
import { isStructureTracked } from '../../packs/context/structure';
import { STRUCTURE_FILE } from '../../platform/layout';
import { GIT_HOOK } from './catalogue';
import type { Draft } from './draft';
import { lintOfferNote, lintToOffer } from './lint-offer';

/** Before 0.2.0, git's hook committed STRUCTURE.json and ran a guessed linter. Both are now the user's choice. */
export function noteUpgradeSteps(draft: Draft): void {
  const { context, lock } = draft;
  const installed = lock.components[GIT_HOOK.id]?.version;
  if (!installed || !lt(installed, '0.2.0')) return;
  if (isStructureTracked(context.project))
    draft.note(
      `Git tracks ${STRUCTURE_FILE}, so each commit still updates it. To keep it out of git, run \`git rm --cached ${STRUCTURE_FILE}\` and commit.`,
    );
  const lint = lock.packs.includes('workflow') && lintToOffer(context);
  if (lint) draft.note(lintOfferNote(lint));
}
