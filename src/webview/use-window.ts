import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export const ROW_HEIGHT = 26;
const SPARE_ROWS = 20;

interface RowWindow {
  readonly scroller: RefObject<HTMLDivElement | null>;
  readonly first: number;
  readonly end: number;
  readonly rowsPerPage: number;
  readonly onScroll: () => void;
  readonly reveal: (index: number) => void;
}

/** Which rows of a long list to draw. While it is scrolled to its end, it stays there as rows arrive. */
export function useWindow(rowCount: number): RowWindow {
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const [{ top, height }, setView] = useState({ top: 0, height: 0 });

  const onScroll = (): void => {
    if (!scroller.current) return;
    const { scrollTop, clientHeight, scrollHeight } = scroller.current;
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < ROW_HEIGHT / 2;
    setView({ top: scrollTop, height: clientHeight });
  };
  const keepPlace = (): void => {
    if (isAtEnd.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    onScroll();
  };
  useLayoutEffect(keepPlace, [rowCount]);
  useLayoutEffect(() => {
    window.addEventListener('resize', keepPlace);
    return () => window.removeEventListener('resize', keepPlace);
  }, []);

  return {
    scroller,
    first: Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS),
    end: Math.ceil((top + height) / ROW_HEIGHT) + SPARE_ROWS,
    rowsPerPage: Math.max(1, Math.floor(height / ROW_HEIGHT) - 1),
    onScroll,
    // The heading takes the height of one row.
    reveal: (index) =>
      scroller.current?.scrollTo({
        top: Math.min(index * ROW_HEIGHT, Math.max(top, (index + 2) * ROW_HEIGHT - height)),
      }),
  };
}
