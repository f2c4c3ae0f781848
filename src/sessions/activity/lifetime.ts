import { isHostAlive, type HostProcess } from '../host-process';
import type { LogEntry } from './entry';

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
    return time <= this.lastMs || isHostAlive(this.host, time - this.lastMs);
  }
}
