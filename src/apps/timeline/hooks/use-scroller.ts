import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export const ROW_HEIGHT = 24;

export interface Scroller {
  readonly element: RefObject<HTMLDivElement | null>;
  /** The rows in view, the end excluded. */
  readonly first: number;
  readonly end: number;
  readonly height: number;
  readonly isFollowing: boolean;
  readonly setFollowing: (isFollowing: boolean) => void;
  readonly onScroll: () => void;
  /** Scrolls as little as brings the row into view. */
  readonly reveal: (index: number) => void;
  readonly centre: (index: number) => void;
}

/** Which rows of a long list are in view. It follows the row `newest` until the user scrolls, and again from the end. */
export function useScroller(rowCount: number, newest: number): Scroller {
  const element = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, height: window.innerHeight, isFollowing: true });
  // What the last event left. The state may be a frame behind.
  const known = useRef(view);
  const update = (change: Partial<typeof view>): void =>
    setView((known.current = { ...known.current, ...change }));
  // The heading takes the height of one row.
  const height = view.height - ROW_HEIGHT;
  const followedTop = Math.max(0, Math.min(newest * ROW_HEIGHT, rowCount * ROW_HEIGHT - height));
  // Known before the list has scrolled there, so that the rows on the way are never drawn.
  const shownTop = view.isFollowing ? followedTop : view.top;

  const scrollTo = (top: number): void => {
    element.current?.scrollTo({ top });
    update({ top: element.current?.scrollTop ?? 0 });
  };
  const onScroll = (): void => {
    if (!element.current) return;
    const { scrollTop, clientHeight, scrollHeight } = element.current;
    const { top, isFollowing } = known.current;
    if (Math.abs(scrollTop - top) < 1) return;
    // A list that gets shorter scrolls up by itself, and stays at its end.
    const isAtEnd = scrollHeight - scrollTop - clientHeight < 2;
    update({ top: scrollTop, isFollowing: isAtEnd && (isFollowing || scrollTop > top) });
  };
  useLayoutEffect(() => {
    onScroll();
    if (known.current.isFollowing) scrollTo(followedTop);
  }, [rowCount, newest, height, view.isFollowing]);
  useLayoutEffect(() => {
    const measure = (): void => update({ height: element.current?.clientHeight ?? 0 });
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);

  return {
    element,
    first: Math.floor(shownTop / ROW_HEIGHT),
    end: Math.min(rowCount, Math.ceil((shownTop + height) / ROW_HEIGHT)),
    height,
    isFollowing: view.isFollowing,
    setFollowing: (isFollowing) => update({ isFollowing }),
    onScroll,
    reveal: (index) =>
      scrollTo(Math.min(index * ROW_HEIGHT, Math.max(known.current.top, (index + 1) * ROW_HEIGHT - height))),
    centre: (index) => scrollTo(index * ROW_HEIGHT - height / 2),
  };
}
