import { Disk } from './disk';
import { ancestors } from './paths';
import type { Poller } from './poller';

const MIN_PAUSE_MS = 500;
/** The shares of one core that watching may take. In a very large project it looks less often instead. */
const MAX_LOAD = { files: 0.003, searches: 0.001 };

/**
 * Tells its listeners whenever something that was read through `disk` has changed, while the window has the focus.
 * It polls, since file watchers miss what matters here: files outside the workspace, behind links, in folders that
 * do not exist yet, and changes to a run bit. What they do report only makes it look sooner.
 */
export class DiskWatcher {
  readonly disk = new Disk();
  private readonly listeners = new Set<() => void>();
  private readonly subscriptions;

  constructor(private readonly poller: Poller) {
    this.subscriptions = [
      this.poll(() => this.disk.refreshSearches(), MAX_LOAD.searches),
      this.poll(() => this.disk.refresh(), MAX_LOAD.files),
    ];
  }

  onDidChange(listener: () => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => void this.listeners.delete(listener) };
  }

  /** Looks now. Refreshing `disk` itself would keep a change from the listeners. */
  refresh(): void {
    if (this.disk.refresh()) this.fire();
  }

  /** Looks now, if these paths are of any concern. */
  refreshAround(paths: Iterable<string>): void {
    const around = new Set([...paths].flatMap(ancestors));
    if ([...around].some((path) => this.disk.isStale(path))) this.refresh();
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private poll(hasChanged: () => boolean, maxLoad: number): { dispose(): void } {
    let [pauseMs, lastLookMs] = [MIN_PAUSE_MS, 0];
    const look = (): void => {
      const started = performance.now();
      const isChanged = hasChanged();
      const lookMs = performance.now() - started;
      // One slow look may be a stall of the machine, and a second of that would stop the watching for minutes.
      pauseMs = Math.max(MIN_PAUSE_MS, Math.min(lookMs, lastLookMs) / maxLoad);
      lastLookMs = lookMs;
      if (isChanged) this.fire();
    };
    return this.poller.subscribe(look, (isFocused) => (isFocused ? pauseMs : Infinity));
  }

  private fire(): void {
    for (const listener of this.listeners) listener();
  }
}
