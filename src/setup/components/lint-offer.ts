// Git's hook runs only a linter that the user has named. An install offers to name the project's own.
import { configWithSetting } from '../../packs/workflow/config/edit';
import { readConfig } from '../../packs/workflow/config/parse';
import { guessLint } from '../../packs/workflow/toolchains';
import { Refusal } from '../../platform/errors';
import { CONFIG_FILE } from '../../platform/layout';
import type { SetupContext } from './context';
import type { Draft } from './draft';

/** Nothing, where the user has named a command already or the project seems to have none. */
export function lintToOffer(context: SetupContext): string | undefined {
  const { actions, faults } = readConfig(context);
  return faults.length > 0 || actions.get('lint')?.run ? undefined : guessLint(context);
}

export function lintOfferNote(command: string): string {
  return `Git's hook runs no linter until you name one. For \`${command}\` before each commit, install with --lint, or set actions.lint.run in ${CONFIG_FILE}.`;
}

export function nameLint(draft: Draft): void {
  const { context, lock } = draft;
  if (!lock.packs.includes('workflow')) throw new Refusal('Linting before a commit needs the workflow pack.');
  if (readConfig(context).actions.get('lint')?.run) return;
  const command = guessLint(context);
  if (!command)
    throw new Refusal(`Tackle finds no lint command here. Set actions.lint.run in ${CONFIG_FILE}.`);
  const { path, text } = configWithSetting(context, ['actions', 'lint', 'run'], command);
  draft.write(path, text, `runs \`${command}\` before each commit`, { isUsers: true });
}
