import type { Action } from '../action';
import { guessLint, runFound } from '../toolchains';

/** A guessed command may rewrite files that are no part of the commit, so it never runs in a commit of the user's. */
export const lint: Action = (context) => {
  const { event, environment, settings } = context;
  if (event.hook !== 'pre-commit' || environment.variables.TACKLE_TASK_COMMIT)
    return runFound(context, guessLint(context), 'lint');
  const { actions, hooks } = settings.config;
  return {
    status: 'skipped',
    message: "Git's hook runs only a linter that you have named. Set actions.lint.run in the configuration.",
    // Whoever has configured the action expects it to run, and must hear that it did not.
    isRoutine: !actions.has('lint') && !hooks.get('pre-commit')?.actions,
  };
};
