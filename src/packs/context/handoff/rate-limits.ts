import type { HostId } from '../../../hosts/registry';
import { transcriptTimeMs } from '../../../hosts/transcripts';
import { keyOf } from '../../../sessions/store';
import { knownSessions } from './memory';
import { progressOf } from './status';

/** One from before the window opened is still announced for a while. */
const MAX_ALERT_AGE_MS = 10 * 60_000;
/** The transcript of a session whose hooks have been silent for longer is not watched. */
const WATCHED_FOR_MS = 24 * 60 * 60_000;

/** A session that stopped because its host could not reach the model. */
export interface RateLimitAlert {
  readonly key: string;
  readonly host: HostId;
  readonly failure: 'rate_limit' | 'outage';
  readonly timeMs: number;
}

/** Finds rate limits and outages in what the hooks and the hosts have saved, so that none depends on a hook that lives to report it. */
export class RateLimitWatcher {
  private readonly versions = new Map<string, string>();

  /** `announced` has those that the user has been told of. */
  constructor(private announced: readonly RateLimitAlert[] = []) {}

  /** For the watcher of the next window. */
  get state(): readonly RateLimitAlert[] {
    return this.announced;
  }

  /** Gives each alert once. */
  takeNew(project: string): RateLimitAlert[] {
    const sinceMs = Date.now() - MAX_ALERT_AGE_MS;
    const found = knownSessions(project, Date.now() - WATCHED_FOR_MS).flatMap((session): RateLimitAlert[] => {
      const { last } = session;
      const [key, receivedMs, writtenMs] = [keyOf(last), Date.parse(last.receivedAt), transcriptTimeMs(last)];
      const version = `${receivedMs} ${writtenMs}`;
      if (Math.max(receivedMs, writtenMs) < sinceMs || this.versions.get(project + key) === version)
        return [];
      this.versions.set(project + key, version);
      const { status, failedAtMs: timeMs = 0 } = progressOf(session);
      const isNew =
        timeMs > sinceMs && !this.announced.some((each) => each.key === key && each.timeMs >= timeMs);
      return isNew && (status === 'rate_limit' || status === 'outage')
        ? [{ key, host: last.provider, failure: status, timeMs }]
        : [];
    });
    this.announced = [...this.announced.filter(({ timeMs }) => timeMs > sinceMs), ...found];
    return found;
  }
}
