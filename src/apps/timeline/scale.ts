import { endOf, type Call } from '../../sessions/activity/step';
import { isCall, type Turn } from '../../sessions/activity/turns';

/** A pause that is longer than this takes up only `FOLDED_MS` of the axis. */
export const IDLE_MS = 30_000;
const FOLDED_MS = 2000;

/** A stretch of the axis. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

export interface Fold extends Range {
  readonly startMs: number;
  readonly endMs: number;
}

/** The time axis. It counts milliseconds from the session's start, with the pauses folded away. */
export class Scale {
  readonly folds: Fold[] = [];
  /** When the last thing that is known to have ended did. */
  readonly endMs: number;
  private readonly startMs: number;

  constructor(turns: readonly Turn[]) {
    let busyUntil = (this.startMs = turns[0]?.startMs ?? 0);
    for (const { items } of turns) {
      for (const item of items) {
        if (item.startMs - busyUntil > IDLE_MS) {
          const from = this.place(busyUntil);
          this.folds.push({ from, to: from + FOLDED_MS, startMs: busyUntil, endMs: item.startMs });
        }
        busyUntil = Math.max(busyUntil, isCall(item) ? endWithHooks(item) : endOf(item));
      }
    }
    this.endMs = busyUntil;
  }

  place(time: number): number {
    const fold = this.lastFold(({ startMs }) => startMs <= time);
    if (!fold) return time - this.startMs;
    if (time >= fold.endMs) return fold.to + time - fold.endMs;
    return fold.from + (FOLDED_MS * (time - fold.startMs)) / (fold.endMs - fold.startMs);
  }

  timeAt(place: number): number {
    const fold = this.lastFold(({ from }) => from <= place);
    if (!fold) return this.startMs + place;
    if (place >= fold.to) return fold.endMs + place - fold.to;
    return fold.startMs + ((place - fold.from) * (fold.endMs - fold.startMs)) / FOLDED_MS;
  }

  private lastFold(isBefore: (fold: Fold) => boolean): Fold | undefined {
    let [low, high] = [0, this.folds.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(this.folds[middle] as Fold)) low = middle + 1;
      else high = middle;
    }
    return low > 0 ? this.folds[low - 1] : undefined;
  }
}

export function isUnderWay({ status, durationMs }: Call): boolean {
  return (status === 'running' || status === 'waiting') && durationMs === null;
}

/** A slow hook is no pause. */
function endWithHooks(call: Call): number {
  return Math.max(endOf(call), call.hooks?.at(-1)?.endMs ?? 0, call.unaccounted?.endMs ?? 0);
}

/** Where `place` is in `range`, from 0 to 100. What is far outside comes just outside. */
export function percentIn({ from, to }: Range, place: number): number {
  return Math.min(105, Math.max(-5, (100 * (place - from)) / (to - from)));
}
