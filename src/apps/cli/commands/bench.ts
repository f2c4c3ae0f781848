import type { Command } from 'commander';
import type { Figures } from '../../../hosts/headless';
import { Refusal } from '../../../platform/errors';
import { clip, count } from '../../../platform/text';
import { formatDuration } from '../../../sessions/activity/step';
import { BENCH_HOST, compare, TIMEOUT_MINUTES, type Comparison } from '../../../setup/bench/compare';
import { filesToCopy } from '../../../setup/bench/copy';
import type { SetupContext } from '../../../setup/components/context';
import { positiveInteger } from '../arguments';
import { currentContext } from '../context';
import { EXIT, formatOption, print, printJson, table, type FormatOptions } from '../output';

const MAX_RUNS = 10;
const MAX_ANSWER = 2000;

const whole = (value: number): string => Math.round(value).toLocaleString('en');
const ROWS: readonly [string, Exclude<keyof Figures, 'answer' | 'isError'>, (value: number) => string][] = [
  ['Input tokens', 'inputTokens', whole],
  ['Read from cache', 'cachedTokens', whole],
  ['Output tokens', 'outputTokens', whole],
  ['Cost', 'costUsd', (dollars) => `$${dollars.toFixed(4)}`],
  ['Time', 'durationMs', formatDuration],
  ['Turns', 'turns', whole],
  ['Calls denied', 'denials', whole],
];

interface Options extends FormatOptions {
  readonly yes?: boolean;
  readonly plan?: boolean;
  readonly runs: number;
}

export function bench(program: Command): void {
  program
    .command('bench [prompt...]')
    .description(
      `run a prompt in ${BENCH_HOST.title} with and without Tackle, in throwaway copies, and compare`,
    )
    .option('--plan', 'say what would run, and spend nothing')
    .option('--yes', 'agree to spend what the runs cost')
    .option('--runs <number>', `how often to run each side, up to ${MAX_RUNS}`, positiveInteger, 1)
    .addOption(formatOption())
    .action(async (words: string[], { yes, plan, runs, format }: Options, command: Command) => {
      const [context, prompt] = [currentContext(), words.join(' ').trim()];
      if (runs > MAX_RUNS) command.error(`error: give at most ${MAX_RUNS} runs`, { exitCode: EXIT.usage });
      if (plan)
        return format === 'json' ? printJson({ plan: planOf(context, runs) }) : print(planOf(context, runs));
      if (!yes) throw new Refusal(`${planOf(context, runs)} Nothing has run. To agree, add --yes.`);
      if (!prompt) command.error('error: give a prompt', { exitCode: EXIT.usage });
      const stop = new AbortController();
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort());
      const comparison = await compare(context, prompt, runs, stop.signal);
      if (format === 'json') printJson(comparison);
      else print(inWords(comparison));
      if (comparison.cutShort) throw new Refusal(comparison.cutShort);
    });
}

function planOf(context: SetupContext, runs: number): string {
  return (
    `This runs ${BENCH_HOST.title} ${2 * runs} times on your account, for up to ${TIMEOUT_MINUTES} minutes each: with and without Tackle, ` +
    `in throwaway copies of ${count(filesToCopy(context).length, 'file')}. It may edit files there, and run what your settings allow.`
  );
}

function inWords(comparison: Comparison): string {
  const rows = ROWS.map(([title, key, shown]) => {
    const [before = 0, after = 0] = [comparison.without, comparison.with].map(
      (runs) => runs.reduce((sum, figures) => sum + figures[key], 0) / runs.length,
    );
    const percent = Math.round((after / before - 1) * 100);
    return [title, shown(before), shown(after), before > 0 ? `${percent > 0 ? '+' : ''}${percent}%` : ''];
  });
  const heading = comparison.with.length > 1 ? `Mean of ${comparison.with.length} runs` : 'One run each';
  const answers = (['without', 'with'] as const).map(
    (side) => `\nThe answer ${side} Tackle:\n${clip(comparison[side][0]?.answer ?? '', MAX_ANSWER)}`,
  );
  return [...table([[heading, 'Without Tackle', 'With Tackle', 'Change'], ...rows]), ...answers].join('\n');
}
