import type { JSX } from 'preact';
import { endOf, type Call, type StepStatus } from '../../sessions/activity/step';
import { isUnderWay, type Range, type Scale } from './scale';

/** A strip is drawn in a box this wide, and then stretched. */
const STRIP_WIDTH = 1000;
const LEAST_WIDTH = 3;
/** The height of each status's bars. The last is drawn on top, and in a long session must not hide the rest. */
const LAYERS: Record<StepStatus, number> = {
  ok: 1,
  running: 1,
  waiting: 1,
  unfinished: 0.6,
  interrupted: 0.6,
  denied: 0.6,
  blocked: 0.6,
  failed: 0.6,
};

interface Props {
  /** By their start. */
  readonly calls: readonly Call[];
  readonly scale: Scale;
  readonly range: Range;
  readonly isSubagent?: boolean;
}

/** Calls side by side on one line. */
export function Strip(props: Props): JSX.Element {
  return (
    <svg
      class={props.isSubagent ? 'strip subagent' : 'strip'}
      viewBox={`0 0 ${STRIP_WIDTH} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      {pathsOf(props).map(({ status, path }) => (
        <path key={status} class={status} d={path} />
      ))}
    </svg>
  );
}

/** One path for each status. Bars that touch become one, so that any number of calls is cheap to draw. */
function pathsOf({ calls, scale, range: { from, to } }: Props): { status: StepStatus; path: string }[] {
  const bars: Record<StepStatus, { left: number; right: number }[]> = {
    ok: [],
    running: [],
    waiting: [],
    unfinished: [],
    interrupted: [],
    denied: [],
    blocked: [],
    failed: [],
  };
  const xOf = (time: number): number => Math.round((STRIP_WIDTH * (scale.place(time) - from)) / (to - from));
  for (const call of calls) {
    const left = xOf(call.startMs);
    if (left > STRIP_WIDTH) break;
    const right = Math.min(
      STRIP_WIDTH,
      Math.max(left + LEAST_WIDTH, isUnderWay(call) ? STRIP_WIDTH : xOf(endOf(call))),
    );
    if (right < 0) continue;
    const last = bars[call.status].at(-1);
    if (last && left <= last.right) last.right = Math.max(last.right, right);
    else bars[call.status].push({ left: Math.max(0, left), right });
  }
  return (Object.keys(LAYERS) as StepStatus[])
    .filter((status) => bars[status].length > 0)
    .map((status) => ({
      status,
      path: bars[status].map(({ left, right }) => `M${left} 0H${right}V${LAYERS[status]}H${left}Z`).join(''),
    }));
}
