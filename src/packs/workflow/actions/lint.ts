import type { Action, ActionContext, ActionOutcome } from '../action';
import { guessLint, runFound } from '../toolchains';

export const lint: Action = (context) =>
  runFound(context, guessLint({ ...context, project: context.checkout }), 'lint');

/** A guessed command may rewrite files that are no part of the commit, so it never runs in a commit of the user's. */
export function skipGuessedLint({
  name,
  event,
  environment,
  settings,
}: ActionContext): ActionOutcome | undefined {
  const { actions, hooks } = settings.config;
  const isUsersCommit = event.hook === 'pre-commit' && !environment.variables.TACKLE_TASK_COMMIT;
  if (name !== 'lint' || !isUsersCommit || actions.get(name)?.run) return undefined;
  return {
    status: 'skipped',
    message: "Git's hook runs only a linter that you have named. Set actions.lint.run in the configuration.",
    // Whoever has configured the action expects it to run, and must hear that it did not.
    isRoutine: !actions.has(name) && !hooks.get('pre-commit')?.actions,
  };
}
