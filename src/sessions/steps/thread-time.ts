// Each stretch of a thread's time goes to the event that ends it, so none is counted twice.
import type { RecordedCall, Thread } from './recorded';

/** What follows sooner than this was not waiting for the user. */
export const PAUSE_MS = 1000;

export function isBusy({ open }: Thread): boolean {
  for (const call of open) if (!call.isBackground) return true;
  return false;
}

/** Returns how far it has come. A host's records are not quite in order of time. */
export function advance(thread: Thread, time: number): number {
  const passedMs = Math.max(0, time - thread.cursorMs);
  const { turn, agent, cursorMs } = thread;
  // A turn takes in its Stop hooks, but not a compaction that the user asks for later.
  if (turn && !agent && cursorMs - turn.endMs < PAUSE_MS) turn.endMs = Math.max(turn.endMs, time);
  thread.cursorMs += passedMs;
  return passedMs;
}

/** One that is made while a call runs or the user types is the host's own. */
export function addRequest(thread: Thread, time: number): void {
  if (thread.isIdle || isBusy(thread)) return;
  const passedMs = advance(thread, time);
  if (thread.turn?.modelMs !== 0 || thread.agent) return;
  thread.turn.leadMs += passedMs;
  thread.turn.requestMs = time;
}

export function addModelTime(thread: Thread, time: number): void {
  const passedMs = advance(thread, time);
  thread.modelMs += passedMs;
  if (thread.turn && !thread.agent) thread.turn.modelMs += passedMs;
}

export function addShare(call: RecordedCall, time: number): void {
  call.shareStartMs ??= call.thread.cursorMs;
  call.shareMs += advance(call.thread, time);
}
