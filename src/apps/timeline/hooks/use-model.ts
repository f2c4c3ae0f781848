import { useMemo } from 'preact/hooks';
import { lanesOf, type Lane } from '../../../sessions/activity/lanes';
import type { Mark } from '../../../sessions/activity/mark';
import type { Call } from '../../../sessions/activity/step';
import { summaryOf, type Summary } from '../../../sessions/activity/summary';
import { turnsOf, type Turn } from '../../../sessions/activity/turns';
import { Scale } from '../scale';
import { useLagging } from './use-timers';

/** The longer the session, the less often its totals are worked out: twice a second for 100,000 calls. */
const CALLS_PER_MS_OF_PAUSE = 200;

/** A session, laid out. */
export interface Model {
  readonly calls: readonly Call[];
  readonly turns: readonly Turn[];
  readonly lanes: readonly Lane[];
  readonly laneNames: ReadonlyMap<string | null, string>;
  readonly scale: Scale;
  readonly isPreview?: boolean;
}

/** What looks at the whole session. It is a moment behind, so that a new row need not wait for it. */
export interface Digest extends Model {
  readonly summary: Summary;
  /** By a call's key, which failure in a row it is. */
  readonly repeatCounts: ReadonlyMap<number, number>;
}

const NOTHING = modelOf([], []);

/** A preview has no digest, since its totals would be wrong. */
export function useModel(
  calls: readonly Call[],
  marks: readonly Mark[],
  isPreview: boolean,
): [Model, Digest] {
  const model = useMemo(() => ({ ...modelOf(calls, marks), isPreview }), [calls, marks]);
  const lagging = useLagging(isPreview ? NOTHING : model, NOTHING, calls.length / CALLS_PER_MS_OF_PAUSE);
  return [model, useMemo(() => digestOf(lagging), [lagging])];
}

function modelOf(calls: readonly Call[], marks: readonly Mark[]): Model {
  const [turns, lanes] = [turnsOf(calls, marks), lanesOf(calls)];
  const laneNames = new Map(lanes.map(({ agentId, name }) => [agentId, name]));
  return { calls, turns, lanes, laneNames, scale: new Scale(turns) };
}

function digestOf(model: Model): Digest {
  const summary = summaryOf(model.calls);
  const repeats = summary.repeats.flatMap(({ calls }) =>
    calls.map(({ key }, index) => [key, index + 1] as const),
  );
  return { ...model, summary, repeatCounts: new Map(repeats) };
}
