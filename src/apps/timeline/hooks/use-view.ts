import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { endOf } from '../../../sessions/activity/step';
import { isCall, type TurnItem } from '../../../sessions/activity/turns';
import { matcherOf, NO_FILTER, type Filter } from '../filter';
import { ALL_OPEN, isGroup, rowsOf, type Folding, type TimelineRow } from '../rows';
import { isUnderWay, type Range, type Scale } from '../scale';
import { useHeadings } from './use-answer';
import type { Model } from './use-model';
import { useScroller, type Scroller } from './use-scroller';
import { useNow } from './use-timers';
import { useZoom, type Zoom } from './use-zoom';

/** A call that never ends must not squash the rest, so past this it runs off the edge. */
const MOST_RUNNING_MS = 60_000;
const LEAST_FIT_MS = 200;
const MARGIN = 0.02;

/** What the user has in view of a session, and the ways to change it. */
export interface View {
  readonly rows: readonly TimelineRow[];
  /** The prompts of the turns in view, by the turn's id. */
  readonly headings: ReadonlyMap<string, string>;
  readonly scroller: Scroller;
  readonly zoom: Zoom;
  readonly scale: Scale;
  readonly now: number;
  readonly filter: Filter;
  readonly setFilter: (filter: Filter) => void;
  readonly folding: Folding;
  readonly setFolding: (folding: Folding) => void;
  /** The selected row's index, or -1. */
  readonly selected: number;
  readonly select: (row: TimelineRow) => void;
  /** Selects an item even if it is filtered out or folded away. */
  readonly jumpTo: (item: TurnItem) => void;
  readonly zoomBy: (factor: number) => void;
}

export function useView(
  { calls, turns, laneNames, scale, totals, isPreview }: Model,
  filter: Filter,
  setFilter: View['setFilter'],
): View {
  const [folding, setFolding] = useState(ALL_OPEN);
  const [selection, setSelection] = useState<Pick<TimelineRow, 'key'>>();
  const matches = useMemo(() => matcherOf(filter), [filter]);
  const rows = useMemo(
    () => rowsOf(turns, { matches, folding, laneNames, totals, isPreview }),
    [turns, matches, folding, totals?.hasDetail && totals],
  );
  const selected = useMemo(
    () => (selection ? rows.findLastIndex(({ key }) => key === selection.key) : -1),
    [rows, selection],
  );
  const scroller = useScroller(
    rows.length,
    useMemo(() => newestIn(rows), [rows]),
  );

  const inView = rows.slice(scroller.first, scroller.end);
  const headings = useHeadings(
    inView.flatMap((row) => (isGroup(row) && !row.isLane && row.totals?.id) || []),
    totals,
  );
  const now = useNow(inView.some(isOpenEnded));
  const endIn = (row: TimelineRow): number =>
    isOpenEnded(row) ? Math.max(row.startMs, Math.min(now, scale.endMs + MOST_RUNNING_MS)) : endOf(row);
  const timed = inView.filter((row) => !isGroup(row) || !row.isOpen);
  const fitted = padded(
    scale.place(Math.min(scale.endMs, ...timed.map(({ startMs }) => startMs))),
    scale.place(Math.max(calls[0]?.startMs ?? 0, ...timed.map(endIn))),
  );
  const whole = padded(0, scale.place(scale.endMs));
  const zoom = useZoom(
    fitted,
    { from: Math.min(whole.from, fitted.from), to: Math.max(whole.to, fitted.to) },
    scroller.isFollowing,
  );
  const selectedPlace = rows[selected] && scale.place(rows[selected].startMs);

  useLayoutEffect(() => {
    if (selectedPlace === undefined || scroller.isFollowing) return;
    scroller.reveal(selected);
    zoom.reveal(selectedPlace);
  }, [selection, filter, scroller.height]);

  // The rows of a preview are the last of the whole.
  useLayoutEffect(() => scroller.setFollowing(true), [isPreview]);

  const select = ({ key }: TimelineRow): void => {
    scroller.setFollowing(false);
    setSelection({ key });
  };
  return {
    ...{ rows, headings, scroller, zoom, scale, now, filter, folding, setFolding, selected, select },
    setFilter(next) {
      setFilter(next);
      setFolding(ALL_OPEN);
    },
    jumpTo(item) {
      if (matches && !matches(item)) setFilter(NO_FILTER);
      setFolding(ALL_OPEN);
      select(item);
    },
    zoomBy: (factor) =>
      zoom.zoom(factor, selected >= scroller.first && selected < scroller.end ? selectedPlace : undefined),
  };
}

export function isOpenEnded(row: TimelineRow): boolean {
  return isCall(row) && isUnderWay(row);
}

/** Not always the last row: one subagent may be at work above another. */
function newestIn(rows: readonly TimelineRow[]): number {
  let newest = rows.length - 1;
  for (let index = newest; index >= 0; index--) {
    const row = rows[index] as TimelineRow;
    if (row.startMs > (rows[newest] as TimelineRow).startMs) newest = index;
    if (isGroup(row) && !row.isLane) break;
  }
  return newest;
}

function padded(from: number, to: number): Range {
  const span = Math.max(LEAST_FIT_MS, to - from);
  return { from: from - span * MARGIN, to: from + span * (1 + MARGIN) };
}
