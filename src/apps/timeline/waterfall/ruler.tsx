import type { JSX } from 'preact';
import { formatDuration } from '../../../sessions/activity/step';
import { percentIn, type Range, type Scale } from '../scale';
import { clock, fineClock } from '../words';

const SECOND = 1000;
const STEPS_MS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600].map((seconds) => seconds * SECOND),
];
const LABEL_PIXELS = 85;
/** More folds than this are too thin to see. */
const MAX_FOLDS = 40;

/** The times above the bars, with a line down from each, and a hatched band for each pause that is folded away. */
export function Ruler({ scale, range, width }: { scale: Scale; range: Range; width: number }): JSX.Element {
  const leastStep = ((range.to - range.from) * LABEL_PIXELS) / Math.max(LABEL_PIXELS, width);
  const step = STEPS_MS.find((each) => each >= leastStep) ?? leastStep;
  const folds = scale.folds.filter(({ from, to }) => to > range.from && from < range.to);
  const ticks: number[] = [];
  for (let place = range.from; ; place += leastStep) {
    const round = Math.ceil(scale.timeAt(place) / step) * step;
    // Where a fold comes first, the tick goes at its end.
    const time = folds.find(({ to, startMs }) => to > place && startMs < round)?.endMs ?? round;
    place = Math.max(place, scale.place(time));
    if (place >= range.to) break;
    ticks.push(time);
  }
  const percent = (place: number): number => Math.min(100, Math.max(0, percentIn(range, place)));
  return (
    <>
      {folds.length <= MAX_FOLDS &&
        folds.map(({ from, to, startMs, endMs }) => (
          <span
            key={from}
            class="fold"
            title={`${formatDuration(endMs - startMs)} with no call`}
            style={{ left: `${percent(from)}%`, right: `${100 - percent(to)}%` }}
          />
        ))}
      {ticks.map((time) => (
        <span key={time} class="tick" style={{ left: `${percent(scale.place(time))}%` }}>
          <span>{(step < SECOND ? fineClock : clock).format(time)}</span>
        </span>
      ))}
    </>
  );
}
