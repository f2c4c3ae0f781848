import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { hostWith } from '../../hosts';
import type { Figures } from '../../hosts/headless';
import { Refusal } from '../../platform/errors';
import { execute, type Execution } from '../../platform/processes/execute';
import { findProgram } from '../../platform/programs';
import { withTempFolder } from '../../platform/temp-folder';
import { clip, oneLine } from '../../platform/text';
import { COMPONENTS } from '../components/catalogue';
import type { SetupContext } from '../components/context';
import { filesToCopy, makeCopy } from './copy';

export const BENCH_HOST = hostWith('headless');
export const TIMEOUT_MINUTES = 30;

export interface Comparison {
  readonly with: Figures[];
  readonly without: Figures[];
  /** Why there are fewer runs than were asked for. */
  readonly cutShort?: string;
}

function hostProgram({ environment, disk }: SetupContext): string {
  const program = findProgram(BENCH_HOST.id, environment, disk);
  if (!program)
    throw new Refusal(`${BENCH_HOST.title} is not on PATH, and the comparison runs only on that host.`);
  return program;
}

/** Runs the prompt in fresh copies of the project. This spends the user's money, so it stops at the first failure. */
export async function compare(
  context: SetupContext,
  prompt: string,
  runs: number,
  signal: AbortSignal,
): Promise<Comparison> {
  const { headless } = BENCH_HOST;
  const [program, files] = [hostProgram(context), filesToCopy(context)];
  const skills = COMPONENTS.filter(
    ({ kind, hosts }) => kind === 'skill' && hosts?.includes(BENCH_HOST.id),
  ).map(({ id }) => id);
  const inherited = Object.entries(context.environment.variables).filter(
    ([name]) => !headless.sessionVariables.test(name),
  );
  const runIn = (scratch: string, hasTackle: boolean): Promise<Execution> => {
    const folder = join(scratch, 'project');
    mkdirSync(folder);
    makeCopy(context, files, folder, hasTackle ? BENCH_HOST.id : undefined);
    // With no runtime, Tackle's plugin is idle too.
    const variables = { ...Object.fromEntries(inherited), ...(!hasTackle && { TACKLE_HOME: scratch }) };
    const args = headless.argumentsFor(hasTackle ? skills : []);
    const timeoutMs = TIMEOUT_MINUTES * 60_000;
    return execute({ program, args, folder, variables, stdin: prompt, timeoutMs }, signal);
  };
  const comparison: Comparison = { with: [], without: [] };
  for (let run = 0; run < runs; run++) {
    // The sides take turns to go first, since the second may find the provider's cache warm.
    for (const side of run % 2 ? (['with', 'without'] as const) : (['without', 'with'] as const)) {
      const reply = await withTempFolder('bench', (temp) => runIn(realpathSync(temp), side === 'with'));
      const figures = headless.figuresIn(reply.stdout);
      if (!figures || figures.isError || signal.aborted) {
        const cause = reply.exitCode === null ? 'It was stopped.' : (figures?.answer ?? reply.stderr);
        const cutShort = `A run ${side} Tackle failed. ${clip(oneLine(cause), 300)}`;
        if (run === 0) throw new Refusal(cutShort);
        return { with: comparison.with.slice(0, run), without: comparison.without.slice(0, run), cutShort };
      }
      comparison[side].push(figures);
    }
  }
  return comparison;
}
