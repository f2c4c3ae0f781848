import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { isCall } from '../../../sessions/activity/turns';
import { isHookRow } from '../hook-rows';
import { ROW_HEIGHT } from '../hooks/use-scroller';
import type { PaneProps } from '../props';
import { isGroup, levelOf, type TimelineRow } from '../rows';
import { CallCells, GroupCells, MarkCells } from './cells';
import { HookCells } from './hook-cells';
import { actionFor, open } from './keys';
import { labelOf } from './labels';
import { Ruler } from './ruler';

const SPARE_ROWS = 10;
/** How far the wheel turns to zoom by a factor of two. */
const WHEEL_PIXELS = 200;

export function Waterfall(props: PaneProps): JSX.Element {
  const { view, digest, setPane } = props;
  const { rows, scroller, zoom, selected } = view;
  const axis = useRef<HTMLSpanElement>(null);
  const first = Math.max(0, scroller.first - SPARE_ROWS);
  const drawn = new Map(
    rows.slice(first, scroller.end + SPARE_ROWS).map((row, offset) => [first + offset, row]),
  );
  // A screen reader's place is on the selected row, wherever the list has been scrolled to.
  if (rows[selected]) drawn.set(selected, rows[selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const action = actionFor(event, props);
    if (action) event.preventDefault();
    action?.();
  };
  const onWheel = (event: WheelEvent): void => {
    const { left = 0, width = 1 } = axis.current?.getBoundingClientRect() ?? {};
    const { from, to } = zoom.range;
    const sideways = event.shiftKey
      ? event.deltaX + event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY) && event.deltaX;
    if (event.ctrlKey || event.metaKey) {
      const share = Math.max(0, (event.clientX - left) / width);
      zoom.zoom(2 ** (-event.deltaY / WHEEL_PIXELS), from + share * (to - from));
    } else if (sideways && !zoom.isFitted) zoom.pan(sideways / width);
    else return;
    event.preventDefault();
    scroller.setFollowing(false);
  };
  const onClick = (row: TimelineRow): void => {
    setPane({ name: 'Details' });
    if (isHookRow(row)) open(row);
  };

  return (
    <div
      ref={scroller.element}
      class="waterfall"
      role="treegrid"
      tabIndex={0}
      aria-label="Tool calls by turn"
      aria-description="The arrow keys move and fold. Space shows details, and Enter opens a call's file or diff, or a hook's line."
      aria-rowcount={rows.length + 1}
      aria-activedescendant={selected < 0 ? undefined : `row-${selected}`}
      style={{
        '--row-height': `${ROW_HEIGHT}px`,
        '--view-height': `${Math.min(scroller.height, rows.length * ROW_HEIGHT)}px`,
      }}
      onScroll={scroller.onScroll}
      onKeyDown={onKeyDown}
      onWheel={onWheel}
    >
      <div class="row headings" role="row" aria-rowindex={1}>
        <span role="columnheader" class="start">
          Start
        </span>
        <span role="columnheader" class="outcome" aria-label="Outcome" />
        <span role="columnheader" class="tool">
          Tool
        </span>
        <span role="columnheader" class="details">
          Details
        </span>
        <span role="columnheader" class="duration">
          Duration
        </span>
        <span ref={axis} class="ruler" aria-hidden="true">
          <Ruler scale={view.scale} range={zoom.range} width={axis.current?.clientWidth ?? 0} />
        </span>
      </div>
      <div role="rowgroup" style={{ height: `${rows.length * ROW_HEIGHT}px` }}>
        {[...drawn].map(([index, row]) => (
          <div
            key={row.key}
            id={`row-${index}`}
            class={`row ${classOf(row)}`}
            role="row"
            aria-label={labelOf(row, props)}
            aria-rowindex={index + 2}
            aria-level={levelOf(row)}
            aria-expanded={isGroup(row) ? row.isOpen : undefined}
            aria-selected={index === selected}
            style={{ top: `${index * ROW_HEIGHT}px` }}
            // Also for a click on a link in it, so that the row stays in view as an editor opens beside it.
            onClickCapture={() => view.select(row)}
            onClick={() => onClick(row)}
          >
            {isGroup(row) ? (
              <GroupCells group={row} view={view} setPane={setPane} />
            ) : isHookRow(row) ? (
              <HookCells row={row} view={view} />
            ) : isCall(row) ? (
              <CallCells call={row} view={view} repeats={digest.repeatCounts.get(row.key)} />
            ) : (
              <MarkCells mark={row} view={view} />
            )}
          </div>
        ))}
      </div>
      {rows.length === 0 && <p class="empty">Nothing in this session matches.</p>}
    </div>
  );
}

function classOf(row: TimelineRow): string {
  if (isGroup(row)) return row.isLane ? 'lane' : 'turn';
  const call = isHookRow(row) ? row.call : isCall(row) ? row : undefined;
  const kind = isHookRow(row) ? (call ? 'hook of-call' : 'hook') : call ? 'step' : 'mark';
  return call && call.agentId !== null ? `${kind} subagent` : kind;
}
