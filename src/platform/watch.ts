import { Disk } from './disk';
import type { Poller } from './poller';

const MIN_PAUSE_MS = 500;
/** The share of one core that watching may take. In a very large project it looks less often instead. */
const MAX_LOAD = 0.01;

/**
 * Tells its listeners whenever something that was read through `disk` has changed, while the window has the focus.
 * It polls, since file watchers miss what matters here: files outside the workspace, behind links, in folders that
 * do not exist yet, and changes to a run bit.
 */
export class DiskWatcher {
  readonly disk = new Disk();
  private readonly listeners = new Set<() => void>();
  private readonly subscription;
  private pauseMs = MIN_PAUSE_MS;
  private lastLookMs = 0;

  constructor(poller: Poller) {
    this.subscription = poller.subscribe(
      () => this.refresh(),
      (isFocused) => (isFocused ? this.pauseMs : Infinity),
    );
  }

  onDidChange(listener: () => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => void this.listeners.delete(listener) };
  }

  /** Looks now. Refreshing `disk` itself would keep a change from the listeners. */
  refresh(): void {
    const started = performance.now();
    const hasChanged = this.disk.refresh();
    const lookMs = performance.now() - started;
    // One slow look may be a stall of the machine, and a second of that would stop the watching for minutes.
    this.pauseMs = Math.max(MIN_PAUSE_MS, Math.min(lookMs, this.lastLookMs) / MAX_LOAD);
    this.lastLookMs = lookMs;
    if (hasChanged) for (const listener of this.listeners) listener();
  }

  dispose(): void {
    this.subscription.dispose();
  }
}
