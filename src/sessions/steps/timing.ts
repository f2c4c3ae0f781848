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
  const { shareMs, startMs, nature, outcome, queuedMs, endMs = queuedMs } = call;
  const hasRun = outcome !== 'blocked' && outcome !== 'denied';
  const [before, after] = [untimed(around.before, runs), hasRun ? untimed(around.after, runs) : []];
  const recordedMs = Math.min(shareMs, hookTime(call.hooks));
  const ownMs = hasRun ? (call.durationMs ?? loggedMs) : 0;
  const isQuick = nature === 'edit' || nature === 'read' || call.isBackground;
  const knownMs = ownMs ?? (isQuick ? 0 : undefined);

  const earlyHooksMs = hookTime(call.hooks?.filter((hook) => hook.endMs <= (startMs ?? 0)));
  const leadMs =
    startMs === undefined
      ? undefined
      : within(startMs - (call.shareStartMs ?? startMs) - earlyHooksMs, shareMs - recordedMs);
  const isWait = call.wasAsked === true || ((leadMs ?? 0) > LONG_MS && before.length === 0);
  const toldMs = (startMs ?? endMs - (ownMs ?? 0)) - (call.askedMs ?? -Infinity);
  const askedMs = isWait ? Math.min(toldMs, leadMs ?? shareMs - (ownMs ?? 0)) : 0;
  const waitingMs = within(nature === 'question' ? shareMs : askedMs, shareMs - recordedMs);

  const restMs = shareMs - recordedMs - waitingMs;
  const gapBeforeMs = leadMs === undefined ? undefined : within(leadMs - waitingMs, restMs);
  const gapMs = knownMs === undefined ? (gapBeforeMs ?? 0) : within(restMs - knownMs, restMs);
  const gapAfterMs = gapMs - (gapBeforeMs ?? 0);
  const earlySuspects = (gapBeforeMs ?? gapMs) > OVERHEAD_MS ? before : [];
  const lateSuspects = gapAfterMs > OVERHEAD_MS ? after : [];
  const suspects = [...earlySuspects, ...lateSuspects];
  // Where only one side has hooks, the other's time is the host's.
  const isSplit = gapBeforeMs !== undefined && (earlySuspects.length === 0 || lateSuspects.length === 0);
  const suspectMs =
    suspects.length === 0
      ? 0
      : !isSplit
        ? gapMs
        : earlySuspects.length > 0
          ? Math.min(gapMs, gapBeforeMs)
          : gapAfterMs;
  const unexplainedMs = ownMs !== undefined && gapMs > LONG_MS ? gapMs : 0;

  const spanMs = Math.max(0, endMs - (startMs ?? queuedMs));
  const restOfSpanMs = Math.max(
    0,
    spanMs - recordedMs + earlyHooksMs - (startMs === undefined ? waitingMs : 0),
  );
  const estimatedMs = isQuick && suspectMs > (gapBeforeMs ?? 0) ? null : restOfSpanMs;
  return {
    toolsMs: restMs - suspectMs,
    hooksMs: recordedMs + suspectMs,
    waitingMs,
    durationMs: !hasRun ? null : call.isBackground ? (call.durationMs ?? spanMs) : (ownMs ?? estimatedMs),
    unaccounted:
      suspectMs || unexplainedMs ? { durationMs: suspectMs || unexplainedMs, hooks: suspects } : undefined,
    mayHideHooks: knownMs === undefined && after.length + (leadMs === undefined ? before.length : 0) > 0,
  };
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
