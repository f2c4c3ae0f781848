import type { JSX } from 'preact';
import { endOf, type Call, type StepStatus } from '../../sessions/activity/step';
import { hasHooks, hookRowsOf } from './hook-rows';
import { isUnderWay, type Range, type Scale } from './scale';

/** A strip is drawn in a box this wide, and then stretched. */
const STRIP_WIDTH = 1000;
const LEAST_WIDTH = 3;
type Layer = StepStatus | 'hooks';

/** The height of each layer's bars. The last is drawn on top, and in a long session must not hide the rest. */
const LAYERS: Record<Layer, number> = {
  hooks: 0.35,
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
      {pathsOf(props).map(({ layer, path }) => (
        <path key={layer} class={layer} d={path} />
      ))}
    </svg>
  );
}

/** One path for each layer. Bars that touch become one, so that any number of calls is cheap to draw. */
function pathsOf({ calls, scale, range: { from, to } }: Props): { layer: Layer; path: string }[] {
  const bars = new Map(
    (Object.keys(LAYERS) as Layer[]).map((layer) => [layer, [] as { left: number; right: number }[]]),
  );
  const xOf = (time: number): number => Math.round((STRIP_WIDTH * (scale.place(time) - from)) / (to - from));
  const add = (layer: Layer, startMs: number, endMs: number): void => {
    const [left, list] = [xOf(startMs), bars.get(layer)];
    const right = Math.min(STRIP_WIDTH, Math.max(left + LEAST_WIDTH, xOf(endMs)));
    if (right < 0 || left > STRIP_WIDTH) return;
    const last = list?.at(-1);
    if (last && left <= last.right) last.right = Math.max(last.right, right);
    else list?.push({ left: Math.max(0, left), right });
  };
  for (const call of calls) {
    add(call.status, call.startMs, isUnderWay(call) ? Infinity : endOf(call));
    if (hasHooks(call)) for (const row of hookRowsOf(call)) add('hooks', row.startMs, endOf(row));
  }
  return Array.from(bars, ([layer, list]) => ({
    layer,
    path: list.map(({ left, right }) => `M${left} 0H${right}V${LAYERS[layer]}H${left}Z`).join(''),
  })).filter(({ path }) => path);
}
