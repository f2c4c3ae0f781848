import { useMemo } from 'preact/hooks';
import { lanesOf, type Lane } from '../../../sessions/activity/lanes';
import type { Mark } from '../../../sessions/activity/mark';
import type { Call } from '../../../sessions/activity/step';
import { summaryOf, type Summary } from '../../../sessions/activity/summary';
import { turnsOf, type Turn } from '../../../sessions/activity/turns';
import type { Totals } from '../../../sessions/steps/totals';
import { hasHooks, hookTalliesOf, type HookTally } from '../hook-rows';
import { Scale } from '../scale';
import { useLagging } from './use-timers';

/** The longer the session, the less often its totals are worked out: twice a second for 100,000 calls. */
const CALLS_PER_MS_OF_PAUSE = 200;

/** What the extension has sent of a session. */
export interface Source {
  readonly calls: readonly Call[];
  readonly marks: readonly Mark[];
  readonly totals?: Totals;
  readonly isPreview?: boolean;
  /** Whether to offer Trace Hooks. */
  readonly canTrace?: boolean;
}

/** A session, laid out. */
export interface Model extends Source {
  readonly turns: readonly Turn[];
  readonly lanes: readonly Lane[];
  readonly laneNames: ReadonlyMap<string | null, string>;
  readonly scale: Scale;
}

/** What looks at the whole session. It is a moment behind, so that a new row need not wait for it. */
export interface Digest extends Model {
  readonly summary: Summary;
  readonly hookTallies: readonly HookTally[];
  /** By a call's key, which failure in a row it is. */
  readonly repeatCounts: ReadonlyMap<number, number>;
}

const NOTHING = modelOf([], []);

/** A preview has no digest, since its totals would be wrong. */
export function useModel({ calls, marks, totals, isPreview, canTrace }: Source): [Model, Digest] {
  const laidOut = useMemo(() => modelOf(calls, marks), [calls, marks]);
  const lagging = useLagging(isPreview ? NOTHING : laidOut, NOTHING, calls.length / CALLS_PER_MS_OF_PAUSE);
  // The first digest comes with the rows, which spares drawing them twice.
  const digested = lagging === NOTHING && !isPreview ? laidOut : lagging;
  const digest = useMemo(() => digestOf(digested), [digested]);
  const withTotals = (): Digest => {
    const hookTallies = hookTalliesOf([...digest.calls.filter(hasHooks), ...(totals?.turns ?? [])]);
    return { ...digest, totals, canTrace, hookTallies };
  };
  return [{ ...laidOut, totals, isPreview }, useMemo(withTotals, [digest, totals, canTrace])];
}

function modelOf(calls: readonly Call[], marks: readonly Mark[]): Model {
  const [turns, lanes] = [turnsOf(calls, marks), lanesOf(calls)];
  const laneNames = new Map(lanes.map(({ agentId, name }) => [agentId, name]));
  return { calls, marks, turns, lanes, laneNames, scale: new Scale(turns) };
}

function digestOf(model: Model): Omit<Digest, 'hookTallies'> {
  const summary = summaryOf(model.calls);
  const repeats = summary.repeats.flatMap(({ calls }) =>
    calls.map(({ key }, index) => [key, index + 1] as const),
  );
  return { ...model, summary, repeatCounts: new Map(repeats) };
}
