import type { JSX, TargetedPointerEvent } from 'preact';
import { useMemo } from 'preact/hooks';
import { stacker } from '../../sessions/activity/lanes';
import type { Mark } from '../../sessions/activity/mark';
import { byStart, endOf, type Call } from '../../sessions/activity/step';
import { isCall } from '../../sessions/activity/turns';
import type { Digest } from './hooks/use-model';
import { Icon, MARK_ICONS, toneOf } from './parts';
import type { PartProps } from './props';
import { percentIn, type Range } from './scale';
import { Strip } from './strip';

const MAX_SUBAGENT_TRACKS = 4;
/** In percent of the width. Closer than this, icons overlap and lines make a wall. */
const LEAST_GAP = 1.5;

/** The whole session at a glance, with a frame around what the waterfall shows. A click or a drag goes there. */
export function Overview({ view: { rows, scroller, zoom }, digest }: PartProps): JSX.Element {
  const length = Math.max(1, digest.scale.place(digest.scale.endMs));
  const whole = { from: -length * 0.01, to: length * 1.01 };
  const picture = useMemo(() => <Picture digest={digest} whole={whole} />, [digest]);
  const goTo = ({ currentTarget, clientX, buttons, pointerId }: TargetedPointerEvent<HTMLElement>): void => {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, width } = currentTarget.getBoundingClientRect();
    const place = whole.from + ((whole.to - whole.from) * (clientX - left)) / width;
    const time = digest.scale.timeAt(place);
    const index = rows.findIndex(({ startMs }) => startMs >= time);
    scroller.setFollowing(false);
    scroller.centre(index < 0 ? rows.length : index);
    zoom.reveal(place);
  };
  const [left, right] = [percentIn(whole, zoom.range.from), percentIn(whole, zoom.range.to)];
  return (
    // All that it shows is also in the rows and the summary.
    <div class="overview" aria-hidden="true" onPointerDown={goTo} onPointerMove={goTo}>
      {picture}
      {digest.turns.length > 0 && (
        <span
          class="frame"
          style={{ left: `${Math.min(99.5, Math.max(0, left))}%`, right: `${Math.max(0, 100 - right)}%` }}
        />
      )}
    </div>
  );
}

function Picture({ digest: { turns, lanes, scale }, whole }: { digest: Digest; whole: Range }): JSX.Element {
  const [main, ...subagents] = lanes;
  const tracks: Call[][] = [];
  const trackFor = stacker();
  for (const { calls } of subagents) {
    const track = trackFor(
      calls[0]?.startMs ?? 0,
      calls.reduce((most, call) => Math.max(most, endOf(call)), 0),
    );
    const shared = (tracks[track % MAX_SUBAGENT_TRACKS] ??= []);
    for (const call of calls) shared.push(call);
  }
  const spaced = <T extends { startMs: number }>(things: readonly T[]): [T, { left: string }][] => {
    let last = -Infinity;
    return things.flatMap((thing) => {
      const left = percentIn(whole, scale.place(thing.startMs));
      return left - last < LEAST_GAP ? [] : [[thing, { left: `${(last = left)}%` }]];
    });
  };
  const marks = turns.flatMap(({ items }) => items.filter((item): item is Mark => !isCall(item)));
  return (
    <>
      {spaced(turns).map(
        ([{ number }, style]) => number > 1 && <span key={number} class="divider" style={style} />,
      )}
      <div class="marks">
        {spaced(marks).map(([mark, style]) => (
          <span key={mark.key} class={toneOf(mark)} style={style} title={mark.title}>
            <Icon name={MARK_ICONS[mark.kind]} />
          </span>
        ))}
      </div>
      <div class="tracks">
        <Strip calls={main?.calls ?? []} scale={scale} range={whole} />
        {tracks.map((calls, index) => (
          <Strip key={index} calls={calls.sort(byStart)} scale={scale} range={whole} isSubagent />
        ))}
      </div>
    </>
  );
}
