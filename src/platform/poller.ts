/** How long to pause after a poll, in milliseconds. With `Infinity` it is not polled. */
type Interval = (isFocused: boolean) => number;

interface Subscriber {
  readonly poll: () => unknown;
  readonly interval: Interval;
  /** Unset while it is polled. */
  endedMs?: number;
}

/** For what a user still needs while they work in another window. */
export const UNFOCUSED_INTERVAL_MS = 3000;

/** For what leads to a notification. */
export const alertInterval: Interval = (isFocused) => (isFocused ? 1000 : UNFOCUSED_INTERVAL_MS);

/** The one timer behind everything that follows the disk. It sleeps while no subscriber wants to be polled. */
export class Poller {
  private readonly subscribers = new Set<Subscriber>();
  private timer?: NodeJS.Timeout;

  constructor(private isFocused = true) {}

  /** `poll` may be async, and never overlaps itself. */
  subscribe(poll: () => unknown, interval: Interval): { dispose(): void } {
    const subscriber = { poll, interval, endedMs: performance.now() };
    this.subscribers.add(subscriber);
    this.reschedule();
    return {
      dispose: () => {
        this.subscribers.delete(subscriber);
        this.reschedule();
      },
    };
  }

  /** When the window gets the focus back, every subscriber catches up at once. */
  setFocused(isFocused: boolean): void {
    if (isFocused && !this.isFocused) for (const each of this.subscribers) each.endedMs &&= -Infinity;
    this.isFocused = isFocused;
    this.reschedule();
  }

  /** Call this when something that an interval depends on has changed. */
  reschedule(): void {
    clearTimeout(this.timer);
    const nextMs = Math.min(...Array.from(this.subscribers, (each) => this.dueMs(each)));
    if (nextMs < Infinity)
      this.timer = setTimeout(() => this.tick(), Math.max(0, Math.ceil(nextMs - performance.now())));
  }

  private dueMs({ interval, endedMs }: Subscriber): number {
    const pauseMs = interval(this.isFocused);
    return endedMs === undefined || pauseMs === Infinity ? Infinity : endedMs + pauseMs;
  }

  private tick(): void {
    for (const each of this.subscribers) if (this.dueMs(each) <= performance.now()) void this.run(each);
    this.reschedule();
  }

  private async run(subscriber: Subscriber): Promise<void> {
    subscriber.endedMs = undefined;
    try {
      await subscriber.poll();
    } finally {
      subscriber.endedMs = performance.now();
      this.reschedule();
    }
  }
}
