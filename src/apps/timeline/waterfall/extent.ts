import { endOf } from '../../../sessions/activity/step';
import type { View } from '../hooks/use-view';
import { percentIn } from '../scale';

/** Where a bar lies in its track. */
export function extentOf(
  span: { startMs: number; durationMs?: number | null },
  { scale, zoom }: View,
): { left: string; width: string } {
  const percent = (time: number): number => percentIn(zoom.range, scale.place(time));
  return { left: `${percent(span.startMs)}%`, width: `${percent(endOf(span)) - percent(span.startMs)}%` };
}
