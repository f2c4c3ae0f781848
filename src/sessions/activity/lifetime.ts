import type { LogEntry } from './entry';
import { isKnownToBeGone, processSpace, type HostProcess } from './host-process';

/** How long a silent session counts as open when there is no process to ask. */
const TIMEOUT_MS = 60 * 60 * 1000;

/** When a session was open. It may have ended and been resumed any number of times. */
export class Lifetime {
  private readonly bounds: { readonly time: number; readonly isEnd: boolean }[] = [];
  private firstMs = Infinity;
  private lastMs = -Infinity;
  private host?: HostProcess;

  add({ event, payload }: LogEntry, time: number): void {
    if (event === 'SessionStart' || event === 'SessionEnd')
      this.bounds.push({ time, isEnd: event === 'SessionEnd' });
    this.firstMs = Math.min(this.firstMs, time);
    if (time >= this.lastMs) [this.lastMs, this.host] = [time, payload.hostProcess];
  }

  includes(time: number): boolean {
    if (time < this.firstMs || this.bounds.findLast((bound) => bound.time <= time)?.isEnd) return false;
    if (time <= this.lastMs) return true;
    return this.host?.space === processSpace()
      ? !isKnownToBeGone(this.host)
      : time - this.lastMs < TIMEOUT_MS;
  }
}
