import type { Call, HookRef, HookRun } from '../../sessions/activity/step';
import type { TurnTotals } from '../../sessions/steps/totals';

/** Less than this is likely the host's own time. The details have it all the same. */
const LEAST_UNACCOUNTED_MS = 300;

/** A hook's run or, without `run`, time that is unaccounted for. */
export interface HookRow {
  readonly key: string;
  readonly startMs: number;
  readonly durationMs: number | null;
  /** Unset if it belongs to the turn itself. */
  readonly call?: Call;
  readonly run?: HookRun;
  /** The one that ran, or those that could have taken the time. */
  readonly refs: readonly HookRef[];
}

/** All the runs of one hook, or all the unaccounted time that the same hooks could have taken. */
export interface HookTally {
  readonly key: string;
  readonly refs: readonly HookRef[];
  readonly isUnaccounted: boolean;
  times: number;
  durationMs: number | null;
}

export function isHookRow(row: object): row is HookRow {
  return (row as Partial<HookRow>).refs !== undefined;
}

export function hasHooks({ hooks, unaccounted }: Call | TurnTotals): boolean {
  return unaccounted !== undefined || Boolean(hooks?.length);
}

export function hookRowsOf(owner: Call | TurnTotals): HookRow[] {
  const [call, id] = 'key' in owner ? [owner, owner.key] : [undefined, owner.id];
  const { hooks = [], unaccounted } = owner;
  const rows = hooks.map((run, index): HookRow => {
    const { endMs, durationMs } = run;
    return {
      key: `hook-${id}-${index}`,
      startMs: endMs - (durationMs ?? 0),
      durationMs,
      call,
      run,
      refs: [run],
    };
  });
  if (unaccounted && unaccounted.durationMs >= LEAST_UNACCOUNTED_MS) {
    const { endMs, durationMs, hooks: refs } = unaccounted;
    rows.push({ key: `unaccounted-${id}`, startMs: endMs - durationMs, durationMs, call, refs });
  }
  return rows;
}

/** The one that took longest first. */
export function hookTalliesOf(owners: readonly (Call | TurnTotals)[]): HookTally[] {
  const tallies = new Map<string, HookTally>();
  for (const { run, refs, durationMs } of owners.flatMap(hookRowsOf)) {
    if (refs.length === 0) continue;
    const key = [!run, ...refs.flatMap(({ event, name, file, line }) => [event, name, file, line])].join();
    const tally = tallies.get(key) ?? { key, refs, isUnaccounted: !run, times: 0, durationMs: null };
    tallies.set(key, tally);
    tally.times++;
    if (durationMs !== null) tally.durationMs = (tally.durationMs ?? 0) + durationMs;
  }
  return [...tallies.values()].sort((a, b) => (b.durationMs ?? 0) - (a.durationMs ?? 0));
}
