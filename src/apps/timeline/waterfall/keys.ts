import { isCall } from '../../../sessions/activity/turns';
import { tellEditor } from '../editor';
import { isHookRow } from '../hook-rows';
import { ZOOM_STEP } from '../hooks/use-zoom';
import type { PaneProps } from '../props';
import { isGroup, levelOf, toggled, type TimelineRow } from '../rows';

const PAN_SHARE = 0.2;
const TROUBLE: readonly unknown[] = ['failed', 'blocked', 'denied'];

/** What a key does in the waterfall, if anything. */
export function actionFor(event: KeyboardEvent, { view, setPane }: PaneProps): (() => void) | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const { rows, selected, scroller, zoom } = view;
  const row = rows[selected];
  const group = row && isGroup(row) ? row : undefined;
  const page = Math.max(1, scroller.end - scroller.first - 1);
  const goTo = (index: number): void => {
    const target = rows[Math.min(rows.length - 1, Math.max(0, index))];
    if (target) view.select(target);
  };
  // With nothing selected, a move begins in view.
  const move = (by: number): void => goTo(row ? selected + by : by < 0 ? scroller.end - 1 : scroller.first);
  const seek = (isWanted: (row: TimelineRow) => boolean, isForward: boolean): void => {
    const index = isForward
      ? rows.findIndex((each, at) => at > selected && isWanted(each))
      : rows.findLastIndex((each, at) => (at < selected || !row) && isWanted(each));
    if (index >= 0) goTo(index);
  };
  const hasFailed = (each: TimelineRow): boolean =>
    isHookRow(each) ? each.run?.hasFailed === true : !isGroup(each) && TROUBLE.includes(each.status);
  const toggle = (): void => group && view.setFolding(toggled(view.folding, group.key));
  const inspect = (): void => setPane({ name: 'Details' });
  const pan = (share: number): void => {
    scroller.setFollowing(false);
    zoom.pan(share);
  };

  const actions: Partial<Record<string, () => void>> = {
    ArrowUp: () => move(-1),
    ArrowDown: () => move(1),
    PageUp: () => move(-page),
    PageDown: () => move(page),
    Home: () => goTo(0),
    End: () => goTo(rows.length),
    ArrowLeft() {
      if (event.shiftKey) pan(-PAN_SHARE);
      else if (group?.isOpen) toggle();
      else if (row) seek((each) => levelOf(each) < levelOf(row), false);
    },
    ArrowRight() {
      if (event.shiftKey) pan(PAN_SHARE);
      else if (group) (group.isOpen ? move : toggle)(1);
    },
    Enter() {
      if (group) toggle();
      else if (!row || !open(row)) inspect();
    },
    ' ': inspect,
    Escape: () => setPane(undefined),
    '+': () => view.zoomBy(ZOOM_STEP),
    '=': () => view.zoomBy(ZOOM_STEP),
    '-': () => view.zoomBy(1 / ZOOM_STEP),
    0: zoom.fit,
    f: () => scroller.setFollowing(!scroller.isFollowing),
    n: () => seek(hasFailed, !event.shiftKey),
  };
  return actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
}

/** Opens a call's diff or file, or a hook's line, and says whether the row has one. */
export function open(row: TimelineRow): boolean {
  if (isHookRow(row) && row.run?.file) tellEditor({ type: 'openHook', hook: row.run });
  else if (isCall(row) && row.files[0])
    tellEditor({ type: 'open', file: row.files[0], scope: { key: row.key } });
  else return false;
  return true;
}
