import { STEP_STATUSES, subjectOf, type Call, type StepStatus } from './step';

/** Twice may be a fix that did not take. */
const REPEATS_TO_FLAG = 3;

export interface Tally {
  readonly name: string;
  calls: number;
  failed: number;
  durationMs: number;
}

/** Failures of one call by one agent, with no success of it between them. */
export interface Streak {
  readonly calls: Call[];
  last: Call;
  isOver: boolean;
}

export interface Summary {
  readonly statuses: Record<StepStatus, number>;
  /** The one that took longest first. */
  readonly tools: readonly Tally[];
  /** Those that were read or written. The one with most calls first. */
  readonly files: readonly Tally[];
  readonly failures: readonly Call[];
  readonly repeats: readonly Streak[];
}

/** `calls` are in order. */
export function summaryOf(calls: readonly Call[]): Summary {
  const statuses = Object.fromEntries(STEP_STATUSES.map((status) => [status, 0])) as Summary['statuses'];
  const [tools, files] = [new Map<string, Tally>(), new Map<string, Tally>()];
  for (const call of calls) {
    statuses[call.status]++;
    tally(tools, call.tool, call);
    if (call.status === 'ok') for (const file of call.files) tally(files, file, call);
    for (const file of call.written ?? []) tally(files, file, call);
  }
  return {
    statuses,
    tools: [...tools.values()].sort((a, b) => b.durationMs - a.durationMs),
    files: [...files.values()].sort((a, b) => b.calls - a.calls),
    failures: calls.filter(({ status }) => status === 'failed'),
    repeats: streaksOf(calls).filter((streak) => streak.calls.length >= REPEATS_TO_FLAG),
  };
}

function tally(tallies: Map<string, Tally>, name: string, { status, durationMs }: Call): void {
  let sum = tallies.get(name);
  if (!sum) tallies.set(name, (sum = { name, calls: 0, failed: 0, durationMs: 0 }));
  sum.calls++;
  sum.failed += Number(status === 'failed');
  sum.durationMs += durationMs ?? 0;
}

function streaksOf(calls: readonly Call[]): Streak[] {
  const streaks: Streak[] = [];
  const open = new Map<string, Streak>();
  const failingSummaries = new Set<string>();
  for (const call of calls) {
    if (call.status === 'failed') failingSummaries.add(call.summary);
    else if (call.status !== 'ok' || !failingSummaries.has(call.summary)) continue;
    // Without a transcript, calls whose summaries hide something cannot be told apart.
    const subject = call.signature ?? subjectOf(call);
    if (typeof subject === 'string' && (subject === '' || subject.includes('…'))) continue;
    const signature = `${call.agentId ?? ''}\n${call.tool}\n${subject}`;
    const streak = open.get(signature);
    if (call.status === 'ok') {
      if (streak) streak.isOver = open.delete(signature);
    } else if (streak) {
      streak.calls.push((streak.last = call));
    } else {
      const begun = { calls: [call], last: call, isOver: false };
      open.set(signature, begun);
      streaks.push(begun);
    }
  }
  return streaks;
}
