import { pathDelimiter } from '../../../platform/programs';
import type { ActionOutcome, ActionContext } from '../action';
import { outcomeOf, outputOf, runCommand, tailOf } from '../command';
import { programFolders } from '../toolchains';

/** A command from the configuration. What it prints is what it has found. */
export async function custom(context: ActionContext, line: string): Promise<ActionOutcome> {
  const PATH = [context.environment.variables.PATH, ...programFolders(context.checkout)]
    .filter(Boolean)
    .join(pathDelimiter(context.environment));
  const execution = await runCommand(context, line, { PATH });
  const outcome = outcomeOf(context, 'Its command', execution);
  const detail = tailOf(outputOf(execution));
  return { ...outcome, detail, isRoutine: outcome.status === 'success' && !detail };
}
