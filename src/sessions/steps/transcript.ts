import type { Agent } from '../../hosts/envelope';
import type { CallEvent, HookEvent, ResultEvent, TranscriptEvent } from '../../hosts/transcript';
import { MAX_DURATION_MS } from '../activity/entry';
import { labelFor } from '../activity/event-marks';
import type { Mark } from '../activity/mark';
import type { Description, Position, RecordedCall, RecordedHook, RecordedTurn, Thread } from './recorded';
import { addModelTime, addRequest, addShare, advance, isBusy, PAUSE_MS } from './thread-time';
import { UsageCounter } from './usage';

const LATEST_MS = Date.UTC(9999, 0);

/** Folds a session's events into calls, turns and marks. */
export class Transcript {
  readonly calls = new Map<string, RecordedCall>();
  /** The calls that are new or different, until someone takes them. */
  readonly changed = new Set<RecordedCall>();
  readonly turns = new Map<string, RecordedTurn>();
  readonly marks: Mark[] = [];
  readonly usage = new UsageCounter();
  readonly threads = new Map<string | undefined, Thread>();
  /** By a subagent's id, the call that started it. */
  readonly launches = new Map<string, RecordedCall>();
  /** The time between turns, while the host was open. */
  idleMs = 0;
  firstMs = Infinity;
  lastMs = -Infinity;
  /** Counts the events, so that a change shows. */
  version = 0;
  private title?: Position & { readonly isByUser?: boolean };
  /** The hooks that have run since the last turn, and belong to the next. */
  private earlyHooks: RecordedHook[] = [];
  /** The turns since the host last gave its totals. */
  private unpriced: RecordedTurn[] = [];
  /** A host may write a call's start before the call itself. */
  private readonly earlyStarts = new Map<string, number>();
  private hasExited = false;

  constructor(private readonly describe: (call: CallEvent) => Description) {}

  /** Where its title is, or else its first prompt. */
  get titlePosition(): Position | undefined {
    return this.title ?? [...this.turns.values()].find(({ prompt }) => prompt)?.prompt;
  }

  add(event: TranscriptEvent, recordMs: number | undefined, position: Position, agent?: Agent): void {
    if (event.kind === 'occasion' || event.kind === 'skill' || event.kind === 'agent') return;
    const given = [event.timeMs, recordMs].find((ms = 0) => ms > 0 && ms < LATEST_MS);
    const thread = this.threads.get(agent?.id) ?? this.openThread(agent, given);
    const time = given ?? thread.cursorMs;
    if (given) [this.firstMs, this.lastMs] = [Math.min(this.firstMs, time), Math.max(this.lastMs, time)];
    if (given) thread.cursorMs ||= time;
    this.version++;
    switch (event.kind) {
      case 'turn':
        return this.beginTurn(event.id, thread, time);
      case 'prompt':
        if (!agent && thread.turn) thread.turn.prompt ??= position;
        return;
      case 'title':
        if (event.text && (event.isByUser ?? !this.title?.isByUser))
          this.title = { ...position, isByUser: event.isByUser };
        return;
      case 'request':
        return addRequest(thread, time);
      case 'usage':
        if (this.usage.add(event, thread, time)) addModelTime(thread, time);
        return;
      case 'answer':
        return addModelTime(thread, time);
      case 'call':
        return this.addCall(event, thread, time, position);
      case 'asking':
      case 'start':
        return this.addStart(event.id, event.kind, time);
      case 'finish':
        return this.addFinish(event.tool, thread, time);
      case 'result':
        return this.addResult(event, time, position);
      case 'hook':
        return this.addHook(event, thread, time, position);
      case 'compaction': {
        const startMs = Math.max(thread.cursorMs, time - (plausible(event.durationMs) ?? 0));
        this.addIdleTime(thread, startMs);
        addModelTime(thread, time);
        if (!agent) this.mark(labelFor('PreCompact', event.cause), startMs);
        return;
      }
      case 'stop':
        if (thread.turn && !agent) thread.turn.trailMs += advance(thread, time);
        return this.endTurn(thread, time, 'Stop');
      case 'interrupt':
        return this.endTurn(thread, time, 'Interrupt');
      case 'failure':
        addModelTime(thread, time);
        return this.endTurn(thread, time, 'StopFailure', event.failure);
      case 'totals':
        return this.addExit(event, thread);
      case 'rewind':
        return;
    }
  }

  /** The turn that was under way then. */
  turnAt(timeMs: number): RecordedTurn | undefined {
    return [...this.turns.values()].findLast(({ startMs }) => startMs <= timeMs);
  }

  private openThread(agent: Agent | undefined, timeMs = 0): Thread {
    const turn = agent && this.turnAt(timeMs);
    const thread = {
      agent,
      turn,
      cursorMs: 0,
      modelMs: 0,
      isIdle: !agent,
      open: new Set<RecordedCall>(),
      unblockedMs: 0,
    };
    this.threads.set(agent?.id, thread);
    return thread;
  }

  private beginTurn(id: string, thread: Thread, time: number): void {
    if (thread.agent) return void advance(thread, time);
    // Several pieces of news from the background, one straight after another, start one turn.
    const isFresh =
      thread.turn?.modelMs === 0 && !thread.turn.prompt && time - thread.turn.startMs < PAUSE_MS;
    if (this.turns.has(id) || (isFresh && !thread.isIdle)) return;
    this.cutOff(thread, 'unfinished');
    // Not every host says that a turn has ended.
    thread.isIdle = true;
    this.addIdleTime(thread, time);
    const turn = {
      id,
      startMs: time,
      endMs: time,
      modelMs: 0,
      leadMs: 0,
      trailMs: 0,
      hooks: this.earlyHooks,
    };
    [thread.turn, thread.isIdle, this.earlyHooks, this.hasExited] = [turn, false, [], false];
    this.turns.set(id, turn);
    this.unpriced.push(turn);
    this.mark({ kind: 'prompt', title: 'Prompt' }, time, id);
  }

  private endTurn(thread: Thread, time: number, event: string, cause?: string): void {
    this.cutOff(thread, event === 'Interrupt' ? 'interrupted' : 'unfinished');
    advance(thread, time);
    thread.isIdle = true;
    const launch = this.launches.get(thread.agent?.id ?? '');
    // The main thread may never hear of it, as after `/clear`.
    if (launch?.outcome === 'background') {
      const outcome = event === 'Stop' ? 'ok' : event === 'Interrupt' ? 'interrupted' : 'failed';
      this.addOutcome(launch, { kind: 'result', id: launch.id, outcome }, time);
    }
    this.mark(labelFor(event, cause, thread.agent), time, thread.agent ? undefined : thread.turn?.id);
  }

  private addExit(totals: Extract<TranscriptEvent, { kind: 'totals' }>, main: Thread): void {
    const [costUsd, [turn, ...others]] = [this.usage.addTotals(totals), this.unpriced.splice(0)];
    if (turn && others.length === 0 && (costUsd ?? -1) >= 0) turn.costUsd = costUsd;
    this.cutOff(main, 'unfinished', true);
    [main.isIdle, this.hasExited] = [true, true];
  }

  private addIdleTime(thread: Thread, time: number): void {
    if (!thread.isIdle) return;
    const passedMs = time - thread.cursorMs;
    if (thread.turn && !this.hasExited && !thread.agent && passedMs > PAUSE_MS) this.idleMs += passedMs;
    thread.cursorMs = Math.max(thread.cursorMs, time);
  }

  private cutOff(thread: Thread, status: RecordedCall['cutOff'], isBackgroundToo = false): void {
    for (const call of thread.open) {
      if (call.isBackground && !isBackgroundToo) continue;
      call.cutOff = status;
      thread.open.delete(call);
      this.changed.add(call);
    }
    thread.wrapper = thread.wrapped = undefined;
  }

  private addCall(event: CallEvent, thread: Thread, time: number, position: Position): void {
    const { id, tool, nature } = event;
    if (this.calls.has(id)) return;
    this.endWrapped(thread, time);
    if (!thread.wrapper) addModelTime(thread, time);
    const description = this.describe(event);
    const call = {
      id,
      tool,
      nature,
      description,
      thread,
      turn: thread.turn?.id,
      positions: [position],
      calledMs: time,
      queuedMs: time,
      shareMs: 0,
    };
    if (thread.wrapper) thread.wrapped = call;
    else if (nature === 'wrapper') thread.wrapper = call;
    thread.isIdle = false;
    thread.open.add(call);
    this.calls.set(id, call);
    this.changed.add(call);
  }

  /** Nothing says when a wrapper got a call's result, so the call's hooks may have run until the next thing happened. */
  private endWrapped(thread: Thread, time: number): void {
    if (!thread.wrapped) return;
    addShare(thread.wrapped, time);
    this.changed.add(thread.wrapped);
    thread.wrapped = undefined;
  }

  private addStart(id: string, kind: 'asking' | 'start', time: number): void {
    const call = this.calls.get(id);
    if (!call && kind === 'start') this.earlyStarts.set(id, time);
    if (!call) return;
    if (kind === 'start') call.startMs ??= time;
    else [call.wasAsked, call.askedMs] = [true, time];
    this.changed.add(call);
  }

  /** Of parallel calls of one tool, nothing tells which it is. */
  private addFinish(tool: string, thread: Thread, time: number): void {
    const [call, ...others] = [...thread.open].filter((each) => each.tool === tool && !each.isBackground);
    if (call && others.length === 0) call.durationMs = plausible(time - (call.startMs ?? call.queuedMs));
  }

  private addResult(event: ResultEvent, time: number, position: Position): void {
    const call = this.calls.get(event.id);
    if (!call) return;
    if (call.positions.at(-1) !== position) call.positions.push(position);
    // News from the background is told again when the agent hears of it.
    if (event.isLate && call.outcome === event.outcome) return;
    const { thread } = call;
    call.startMs ??= this.earlyStarts.get(call.id);
    if (call.outcome === undefined)
      call.queuedMs = Math.min(time, Math.max(call.queuedMs, thread.unblockedMs));
    if (!event.isLate && !call.isBackground) {
      if (thread.wrapper === call) {
        this.endWrapped(thread, time);
        thread.wrapper = undefined;
      }
      addShare(call, time);
      if (call.startMs !== undefined) thread.unblockedMs = time;
    }
    if (event.agentId) this.launches.set(event.agentId, call);
    this.addOutcome(call, event, time);
  }

  private addOutcome(call: RecordedCall, event: ResultEvent, time: number): void {
    const isOpen = call.outcome === undefined || call.outcome === 'background' || event.isLate === true;
    const isCorrected = call.outcome !== 'denied' && event.outcome !== 'ok' && event.outcome !== 'background';
    if (isOpen || isCorrected) call.outcome = event.outcome;
    if (isOpen) call.endMs = time;
    call.isBackground ||= event.outcome === 'background' && call.outcome === 'background';
    call.exitCode ??= event.exitCode;
    call.durationMs ??= plausible(event.durationMs);
    call.wasAsked ||= event.wasAsked;
    if (call.outcome !== 'background') call.thread.open.delete(call);
    this.changed.add(call);
  }

  private addHook(hook: HookEvent, thread: Thread, time: number, position: Position): void {
    const { event, label, outcome, exitCode, isAsync, isSummary } = hook;
    const durationMs = plausible(hook.durationMs);
    const run = {
      event,
      label,
      outcome,
      exitCode,
      durationMs,
      isAsync,
      isSummary,
      hasFailed: hook.failure !== undefined,
      clue: label ? undefined : /^.{4,24}/.exec(hook.message ?? '')?.[0],
      endMs: time,
    };
    const call = this.calls.get(hook.call ?? '');
    if (call) {
      // Trace Hooks may have told of it first.
      call.hooks = [
        ...(call.hooks ?? []).filter(
          (each) => !each.isTraced || each.event !== event || each.label !== label,
        ),
        run,
      ];
      if (call.positions.at(-1) !== position) call.positions.push(position);
      return void this.changed.add(call);
    }
    if (thread.agent) return;
    const hooks = thread.turn && !this.hasExited ? thread.turn.hooks : this.earlyHooks;
    const last = hooks.findLast((each) => each.event === event && each.label === label);
    if (!isSummary || !last?.hasFailed || last.isSummary) hooks.push(run);
    if (isAsync || isBusy(thread)) return;
    this.addIdleTime(thread, time - (durationMs ?? 0));
    if (hooks === this.earlyHooks) thread.cursorMs = Math.max(thread.cursorMs, time);
    else advance(thread, time);
  }

  private mark(label: Pick<Mark, 'kind' | 'title'> | undefined, startMs: number, turn?: string): void {
    if (label) this.marks.push({ ...label, key: `transcript-${this.marks.length}`, startMs, turn });
  }
}

function plausible(durationMs = -1): number | undefined {
  return durationMs >= 0 && durationMs <= MAX_DURATION_MS ? durationMs : undefined;
}
