import { useEffect, useRef, useState } from 'preact/hooks';

const CLOCK_TICK_MS = 200;

/** The present time. The component is drawn again and again while `isTicking`. */
export function useNow(isTicking: boolean): number {
  const [, setTicked] = useState(0);
  useEffect(() => {
    const timer = isTicking ? setInterval(() => setTicked(Date.now()), CLOCK_TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isTicking]);
  return Date.now();
}

/** Follows `value` only after the page has been drawn, and at most once in `pauseMs`: for work that can wait. */
export function useLagging<T>(value: T, initial: T, pauseMs: number): T {
  const [lagging, setLagging] = useState(initial);
  const changedAt = useRef(-Infinity);
  useEffect(() => {
    const timer = setTimeout(
      () => {
        changedAt.current = performance.now();
        setLagging(value);
      },
      Math.max(0, changedAt.current + pauseMs - performance.now()),
    );
    return () => clearTimeout(timer);
  }, [value]);
  return lagging;
}
