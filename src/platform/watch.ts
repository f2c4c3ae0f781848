import type { Disk } from './disk';

const MIN_PAUSE_MS = 500;
/** The share of one core that watching may take. In a very large project it looks less often instead. */
const MAX_LOAD = 0.01;

/**
 * Calls `onChange` whenever something that was read through `disk` has changed, and returns the way to stop.
 * It asks again and again, since file watchers miss what matters here: files outside the workspace,
 * behind links, in folders that do not exist yet, and changes to a run bit.
 */
export function watch(disk: Disk, onChange: () => void): () => void {
  const look = (): void => {
    const started = performance.now();
    const hasChanged = disk.refresh();
    timer = setTimeout(look, Math.max(MIN_PAUSE_MS, (performance.now() - started) / MAX_LOAD));
    if (hasChanged) onChange();
  };
  let timer = setTimeout(look, MIN_PAUSE_MS);
  return () => clearTimeout(timer);
}
