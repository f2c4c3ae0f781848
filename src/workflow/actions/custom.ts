import type { Outcome, Turn } from '../action';
import { outcomeOf, outputOf, runCommand, tailOf } from '../command';

/** A command from the configuration. What it prints is what it has found. */
export async function custom(turn: Turn, line: string): Promise<Outcome> {
  const execution = await runCommand(turn, line);
  const outcome = outcomeOf(turn, 'Its command', execution);
  const detail = tailOf(outputOf(execution));
  return { ...outcome, detail, isRoutine: outcome.status === 'success' && !detail };
}
