import { useState } from 'preact/hooks';
import type { Range } from '../scale';

const LEAST_SPAN_MS = 10;
export const ZOOM_STEP = 2;

export interface Zoom {
  /** What the waterfall shows of the axis. */
  readonly range: Range;
  readonly isFitted: boolean;
  /** A factor above 1 zooms in. `anchor` is the place on the axis that stays where it is. */
  readonly zoom: (factor: number, anchor?: number) => void;
  /** By a share of what is shown. */
  readonly pan: (share: number) => void;
  readonly reveal: (place: number) => void;
  readonly fit: () => void;
}

/**
 * Until the user zooms, the range is `fitted`, that of the rows in view. From then on its span stays,
 * and it moves only as far as keeps it near those rows.
 */
export function useZoom(fitted: Range, whole: Range, isFollowing: boolean): Zoom {
  const [chosen, choose] = useState<{ from: number; span: number }>();
  const span = chosen?.span ?? fitted.to - fitted.from;
  const [flushLeft, flushRight] = [fitted.from, fitted.to - span];
  const wanted = isFollowing ? flushRight : (chosen?.from ?? flushLeft);
  const from = Math.max(
    whole.from,
    clamp(wanted, Math.min(flushLeft, flushRight), Math.max(flushLeft, flushRight)),
  );
  return {
    range: { from, to: from + span },
    isFitted: !chosen,
    zoom(factor, anchor = from + span / 2) {
      const next = clamp(span / factor, LEAST_SPAN_MS, Math.max(span, whole.to - whole.from));
      choose({ from: anchor - ((anchor - from) * next) / span, span: next });
    },
    pan: (share) => chosen && choose({ from: from + share * span, span }),
    reveal(place) {
      if (chosen && (place < from || place > from + span * 0.95)) choose({ from: place - span / 4, span });
    },
    fit: () => choose(undefined),
  };
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
