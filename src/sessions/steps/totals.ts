// A session's figures. The page shows them, so nothing here needs Node.
import type { HookRun, UnaccountedTime } from '../activity/step';

/** Each is null where the host gives none. */
export interface Usage {
  /** Without those that were read from the cache or written to it. */
  readonly inputTokens: number | null;
  readonly cachedTokens: number | null;
  readonly cacheWriteTokens: number | null;
  readonly outputTokens: number | null;
  readonly costUsd: number | null;
}

/** Where one thread's time went. The parts do not overlap. Without a transcript only the tools' is known. */
export interface TimeSplit {
  readonly modelMs: number | null;
  readonly toolsMs: number;
  /** With the unaccounted time that hooks could have taken. */
  readonly hooksMs: number | null;
  /** For approvals and answers. A session's has the time between its turns too. */
  readonly waitingMs: number | null;
}

export interface TurnTotals {
  /** As in its calls and marks. */
  readonly id: string;
  readonly startMs: number;
  /** With its hooks, though those of a session's start ran before `startMs`. */
  readonly durationMs: number;
  /** With that of the subagents that started in it. */
  readonly usage: Usage;
  readonly time: TimeSplit;
  /** Those that ran on no call: as the session started, on the prompt, at the stop. */
  readonly hooks: readonly HookRun[];
  readonly unaccounted?: UnaccountedTime;
}

export interface AgentTotals {
  readonly id: string;
  readonly type: string;
  readonly usage: Usage;
  readonly time: TimeSplit;
}

export interface Totals {
  readonly usage: Usage;
  /** Of the main thread. A subagent that it waits for counts as a tool. */
  readonly time: TimeSplit;
  readonly turns: readonly TurnTotals[];
  readonly agents: readonly AgentTotals[];
  /** The size of the main thread's requests, thinned out past a thousand. The marks have the compactions. */
  readonly context: readonly { readonly timeMs: number; readonly tokens: number }[];
  /** Whether there is a transcript that Tackle understands. */
  readonly hasDetail: boolean;
}

/** What a list says of a session. */
export interface Overview {
  /** Read from the transcript each time: it is neither cached nor exported. */
  readonly title: string | null;
  readonly calls: number;
  readonly durationMs: number;
  readonly usage: Usage;
}

export const NO_USAGE: Usage = {
  inputTokens: null,
  cachedTokens: null,
  cacheWriteTokens: null,
  outputTokens: null,
  costUsd: null,
};

export const NO_TOTALS: Totals = {
  usage: NO_USAGE,
  time: { modelMs: null, toolsMs: 0, hooksMs: null, waitingMs: null },
  turns: [],
  agents: [],
  context: [],
  hasDetail: false,
};

/** Such as `1,200 in, 40,000 cached, 300 out, $0.12`. Empty where the host gives none. */
export function formatUsage(usage: Usage): string {
  const tokens = (amount: number | null, word: string): string =>
    amount ? `${amount.toLocaleString('en')} ${word}` : '';
  return [
    tokens(usage.inputTokens, 'in'),
    tokens(usage.cachedTokens, 'cached'),
    tokens(usage.cacheWriteTokens, 'written to cache'),
    tokens(usage.outputTokens, 'out'),
    formatCost(usage),
  ]
    .filter(Boolean)
    .join(', ');
}

export function formatCost({ costUsd }: Usage): string {
  return costUsd === null ? '' : `$${costUsd.toFixed(costUsd < 0.1 ? 4 : 2)}`;
}
