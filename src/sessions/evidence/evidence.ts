import { isHostId } from '../../hosts/registry';
import { safeSummary } from '../activity/metadata';
import { sourceOf, traceKey, type SourceId, type Trace } from './sources';
import type { TraceIndex } from './trace-index';

type Run = Extract<Trace, { kind: 'hook' }>;

/** What is on record of a hook, skill or agent. It may well have run more often. */
export interface Evidence {
  /** Runs of a hook, or uses of a skill or agent. */
  readonly count: number;
  readonly lastMs: number;
  readonly medianMs?: number;
  readonly lastFailure?: { readonly timeMs: number; readonly message: string };
  /** How many of its latest runs have failed, with no sign of a silent success among or after them. */
  readonly failingStreak: number;
}

/** Nothing, where there is no record. */
export function evidenceOf(traces: TraceIndex, keys: readonly string[]): Evidence | undefined {
  const from = (source: SourceId): Trace[] => traces.of(keys.filter((key) => sourceOf(key) === source));
  const [told, traced] = [keys.filter((key) => isHostId(sourceOf(key))), from('traced')];
  const own = traces.of(told).filter((trace, index, all) => !repeatsFailure(trace, all[index - 1]));
  const last = [own.at(-1), traced.at(-1), from('log').at(-1)].reduce(
    (latest, each) => Math.max(latest, each?.timeMs ?? 0),
    0,
  );
  if (!last) return undefined;
  const runs = own.filter((trace) => trace.kind === 'hook');
  // A transcript has only some of the runs that were traced.
  const timed = traced.length > 0 ? traced : own;
  const durations = timed
    .flatMap((trace) => (trace.kind === 'hook' ? (trace.durationMs ?? []) : []))
    .sort((a, b) => a - b);
  const failed = runs.findLast(({ failure }) => failure);
  return {
    count: Math.max(own.length, traced.length),
    lastMs: last,
    medianMs: durations[durations.length >> 1],
    lastFailure: failed && { timeMs: failed.timeMs, message: safeSummary(gistOf(failed.failure ?? '')) },
    failingStreak: streakOf(runs, (name) =>
      traces.of([...new Set(told.map(sourceOf))].map((source) => traceKey(source, 'occasion', name))),
    ),
  };
}

function repeatsFailure(trace: Trace, before: Trace | undefined): boolean {
  return (
    trace.kind === 'hook' &&
    trace.isSummary === true &&
    before?.kind === 'hook' &&
    before.failure !== undefined
  );
}

function streakOf(runs: readonly Run[], occasionsNamed: (name: string) => Trace[]): number {
  const failures = runs.slice(runs.findLastIndex(({ failure }) => !failure) + 1).reverse();
  const times = [...new Set(failures.flatMap(({ sample }) => sample ?? []))]
    .flatMap(occasionsNamed)
    .map(({ timeMs }) => timeMs)
    .sort((a, b) => b - a);
  // A run has gone well, silently, once there have been more chances since a failure than further failures.
  const end = failures.findIndex(({ timeMs }, index) => (times[index] ?? 0) > timeMs);
  return end < 0 ? failures.length : end;
}

/** A stack trace names its error neither first nor last. */
function gistOf(failure: string): string {
  const error = /^\w*(Error|Exception)\b.*/m.exec(failure.slice(0, 10_000))?.[0];
  return error ? `${/^Exit code \w+: /.exec(failure)?.[0] ?? ''}${error}` : failure;
}
