import type { HookRef, HookRun, UnaccountedTime } from '../activity/step';
import type { HooksAround } from './hook-finder';
import { hookTime, type RecordedCall } from './recorded';

/** A host takes this much for itself. */
const OVERHEAD_MS = 50;
/** Only a hook or the user holds a call up for this long. */
const LONG_MS = 1000;

/** What a call's share of its thread's time went on. */
export interface Timing {
  readonly toolsMs: number;
  readonly hooksMs: number;
  readonly waitingMs: number;
  /** Of the tool. Null for one that never ran, or whose hooks hide it. */
  readonly durationMs: number | null;
  readonly unaccounted?: UnaccountedTime;
  /** Whether the tool's time may include that of hooks after it. */
  readonly mayHideHooks: boolean;
}

/** `loggedMs` is how long the tool took by the log. `runs` are the call's recorded hooks, in their order. */
export function timingOf(
  call: RecordedCall,
  loggedMs: number | undefined,
  runs: readonly HookRun[],
  around: HooksAround,
): Timing {
  const { shareMs, startMs, nature, outcome, endMs = call.queuedMs } = call;
  const hasRun = outcome !== 'blocked' && outcome !== 'denied';
  const [before, after] = [untimed(around.before, runs), hasRun ? untimed(around.after, runs) : []];
  const ownMs = hasRun ? (call.durationMs ?? loggedMs) : 0;
  const isQuick = nature === 'edit' || nature === 'read' || call.isBackground === true;
  const knownMs = ownMs ?? (isQuick ? 0 : undefined);

  const recordedMs = Math.min(shareMs, hookTime(call.hooks));
  const leadMs = leadOf(call);
  const waitingMs = within(waitOf(call, leadMs, ownMs ?? 0, before), shareMs - recordedMs);
  const restMs = shareMs - recordedMs - waitingMs;

  // Without a start, nothing tells the gap before the tool from the gap after it.
  const beforeMs = within((leadMs ?? 0) - waitingMs, restMs - (knownMs ?? 0));
  const afterMs = knownMs === undefined ? 0 : within(restMs - knownMs - beforeMs, restMs);
  const suspected = unaccountedIn([
    { durationMs: beforeMs, endMs: startMs ?? endMs, hooks: before },
    { durationMs: afterMs, endMs, hooks: startMs === undefined ? [...before, ...after] : after },
  ]);
  const gapMs = beforeMs + afterMs;
  const unexplained =
    ownMs !== undefined && gapMs > LONG_MS ? { durationMs: gapMs, endMs, hooks: [] } : undefined;
  const suspectedMs = suspected?.durationMs ?? 0;

  const isHidden =
    !hasRun || isApprovalLost(call) || (ownMs === undefined && !call.isBackground && suspectedMs > beforeMs);
  return {
    toolsMs: restMs - suspectedMs,
    hooksMs: recordedMs + suspectedMs,
    waitingMs,
    durationMs: isHidden ? null : durationOf(call, ownMs, waitingMs),
    unaccounted: suspected ?? unexplained,
    mayHideHooks: knownMs === undefined && after.length + (startMs === undefined ? before.length : 0) > 0,
  };
}

/** Those of the gaps that are longer than the host's own overhead, and that hooks could have taken. */
export function unaccountedIn(
  gaps: readonly UnaccountedTime[],
  overheadMs = OVERHEAD_MS,
): UnaccountedTime | undefined {
  const suspicious = gaps.filter(({ durationMs, hooks }) => durationMs > overheadMs && hooks.length > 0);
  const durationMs = suspicious.reduce((sum, gap) => sum + gap.durationMs, 0);
  const last = suspicious.at(-1);
  return last && { durationMs, endMs: last.endMs, hooks: suspicious.flatMap(({ hooks }) => hooks) };
}

/** The time before the tool started, less that of recorded hooks. */
function leadOf({ startMs, shareStartMs, hooks }: RecordedCall): number | undefined {
  if (startMs === undefined) return undefined;
  return startMs - (shareStartMs ?? startMs) - hookTime(hooks?.filter(({ endMs }) => endMs <= startMs));
}

function waitOf(
  call: RecordedCall,
  leadMs: number | undefined,
  ownMs: number,
  before: readonly HookRef[],
): number {
  const { nature, shareMs, outcome, wasAsked, askedMs = -Infinity, startMs, endMs = 0 } = call;
  if (nature === 'question') return shareMs;
  // The record of an interrupted call does not say whether the user was asked.
  const seemsAsked = outcome === 'interrupted' && (leadMs ?? 0) > LONG_MS && before.length === 0;
  if ((!wasAsked && !seemsAsked) || isApprovalLost(call)) return 0;
  return Math.min((startMs ?? endMs - ownMs) - askedMs, leadMs ?? shareMs - ownMs);
}

/** Where a call's start is recorded only at its end, nothing tells the wait from the run of one that is cut off. */
function isApprovalLost({ outcome, askedMs, startMs }: RecordedCall): boolean {
  return outcome === 'interrupted' && askedMs !== undefined && startMs === undefined;
}

/** The log's time for a call in the background is only that of its launch. */
function durationOf(call: RecordedCall, ownMs: number | undefined, waitingMs: number): number {
  const { startMs, queuedMs, endMs = queuedMs, hooks, isBackground } = call;
  const fromMs = startMs ?? queuedMs + waitingMs;
  if (isBackground) return call.durationMs ?? Math.max(0, endMs - fromMs);
  return (
    ownMs ?? Math.max(0, endMs - fromMs - hookTime(hooks?.filter((hook) => hook.endMs > (startMs ?? 0))))
  );
}

/** Those of the hooks whose time is not on record. */
export function untimed(hooks: readonly HookRef[], runs: readonly HookRun[]): readonly HookRef[] {
  if (runs.length === 0) return hooks;
  return hooks.filter(
    ({ name, event, file, line }) =>
      !runs.some(
        (run) =>
          run.durationMs !== null &&
          run.name === name &&
          run.event === event &&
          run.file === file &&
          run.line === line,
      ),
  );
}

function within(value: number, most: number): number {
  return Math.max(0, Math.min(value, most));
}
