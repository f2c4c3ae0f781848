import type { Tokens, TranscriptEvent } from '../../hosts/transcript';
import type { RecordedRequest, Thread } from './recorded';
import { NO_USAGE, type Totals, type Usage } from './totals';

type Answer = Extract<TranscriptEvent, { kind: 'usage' }>;
type HostTotals = Extract<TranscriptEvent, { kind: 'totals' }>;

const MAX_POINTS = 1000;
const NO_TOKENS: Tokens = { inputTokens: 0, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

/** Counts a session's tokens: each answer once, and by the host's own totals as far as those go. */
export class UsageCounter {
  private readonly requests = new Map<string, RecordedRequest>();
  private totals?: HostTotals;
  /** When the session went on after those totals. */
  private resumedMs = Infinity;

  /** Says whether the answer is a new one. */
  add({ id, tokens, isIdPerThread }: Answer, thread: Thread, timeMs: number): boolean {
    // A subagent that is a fork repeats its parent's answers.
    const key = thread.agent && isIdPerThread ? `${thread.agent.id} ${id}` : id;
    const known = this.requests.get(key);
    if (known) known.tokens = combined(known.tokens, tokens, Math.max);
    else this.requests.set(key, { thread, timeMs, tokens, turn: thread.turn?.id });
    if (!known && !thread.agent && this.totals) this.resumedMs = Math.min(this.resumedMs, timeMs);
    return !known;
  }

  /** Returns what has been spent since the totals before. */
  addTotals(totals: HostTotals): number | undefined {
    const before = this.totals ? this.totals.costUsd : 0;
    [this.totals, this.resumedMs] = [totals, Infinity];
    return totals.costUsd === undefined || before === undefined ? undefined : totals.costUsd - before;
  }

  /** The host's own totals, unless the session has gone on since. */
  get final(): HostTotals | undefined {
    return this.resumedMs === Infinity ? this.totals : undefined;
  }

  /** Only the host's totals have the requests that leave no answer in the transcript, such as a compaction's. */
  get session(): Usage {
    if (this.requests.size === 0 && !this.totals) return NO_USAGE;
    let [counted, told] = [NO_TOKENS, this.totals?.tokens ?? NO_TOKENS];
    for (const { tokens, timeMs } of this.requests.values()) {
      counted = combined(counted, tokens);
      if (timeMs >= this.resumedMs) told = combined(told, tokens);
    }
    return { ...combined(counted, told, Math.max), costUsd: this.final?.costUsd ?? null };
  }

  by<Key>(keyOf: (request: RecordedRequest) => Key): (key: Key, costUsd?: number) => Usage {
    const sums = new Map<Key, Tokens>();
    for (const request of this.requests.values()) {
      const key = keyOf(request);
      sums.set(key, combined(sums.get(key) ?? NO_TOKENS, request.tokens));
    }
    return (key, costUsd) => ({ ...NO_USAGE, ...sums.get(key), costUsd: costUsd ?? null });
  }

  get context(): Totals['context'] {
    const own = [...this.requests.values()].filter(({ thread }) => !thread.agent);
    const stride = Math.ceil(own.length / MAX_POINTS);
    return own
      .filter((_, index) => (own.length - 1 - index) % stride === 0)
      .map(({ timeMs, tokens }) => ({
        timeMs,
        tokens: tokens.inputTokens + tokens.cachedTokens + tokens.cacheWriteTokens,
      }));
  }
}

function combined(a: Tokens, b: Tokens, combine = (x: number, y: number) => x + y): Tokens {
  return {
    inputTokens: combine(a.inputTokens, b.inputTokens),
    cachedTokens: combine(a.cachedTokens, b.cachedTokens),
    cacheWriteTokens: combine(a.cacheWriteTokens, b.cacheWriteTokens),
    outputTokens: combine(a.outputTokens, b.outputTokens),
  };
}
