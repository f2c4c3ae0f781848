import { delimiter } from 'node:path';
import type { Outcome, Turn } from '../action';
import { outcomeOf, outputOf, runCommand, tailOf } from '../command';
import { programFolders } from '../toolchains';

/** A command from the configuration. What it prints is what it has found. */
export async function custom(turn: Turn, line: string): Promise<Outcome> {
  const PATH = [turn.environment.variables.PATH, ...programFolders(turn.project)]
    .filter(Boolean)
    .join(delimiter);
  const execution = await runCommand(turn, line, { PATH });
  const outcome = outcomeOf(turn, 'Its command', execution);
  const detail = tailOf(outputOf(execution));
  return { ...outcome, detail, isRoutine: outcome.status === 'success' && !detail };
}
