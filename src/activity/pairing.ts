import type { LogEntry, LoggedCall } from './entry';
import { isKnownToBeGone, type HostProcess } from './host-process';
import type { Step, StepStatus } from './step';

const MAIN_THREAD = '';
const SURVIVED_BY_SUBAGENTS = ['compact', 'clear'];

/** One event's word on one call. */
interface Report {
  readonly entry: LogEntry;
  readonly call: LoggedCall;
  readonly time: number;
}

/** What each kind of event has said of a call. `first` is the best witness of its start. */
interface Reports {
  first: Report;
  start?: Report;
  end?: Report;
  batch?: Report;
}

/**
 * Pairs a session's events into steps. Background hooks finish in any order and may run twice,
 * so the result depends only on which entries were added.
 */
export class Pairing {
  private readonly calls = new Map<string, Reports>();
  private readonly changed = new Set<Reports>();
  /** Calls with no word of their end, and the status that they were last given. */
  private readonly open = new Map<Reports, StepStatus>();
  private readonly threadStoppedAt = new Map<string, number>();
  private sessionEndedAt = -Infinity;
  private interruptedAt = -Infinity;
  private latestOnMainThread?: Report;

  constructor(private readonly isGone: (host: HostProcess) => boolean = isKnownToBeGone) {}

  add(entry: LogEntry): void {
    const time = Date.parse(entry.receivedAt);
    const thread = threadOf(entry);
    if (entry.event === 'Interrupt') this.interruptedAt = Math.max(this.interruptedAt, time);
    if (['Stop', 'SubagentStop', 'Interrupt', 'SessionEnd'].includes(entry.event)) {
      this.threadStoppedAt.set(thread, Math.max(this.threadStoppedAt.get(thread) ?? time, time));
    }
    if (entry.event.startsWith('Session') && !SURVIVED_BY_SUBAGENTS.includes(entry.payload.cause ?? '')) {
      this.sessionEndedAt = Math.max(this.sessionEndedAt, time);
    }
    for (const call of entry.payload.calls) this.addReport({ entry, call, time });
  }

  /** The steps that are new or different since the last time, in no order. */
  takeChanges(): Step[] {
    for (const [reports, status] of this.open) {
      if (status === 'running' && this.statusOf(reports) !== status) this.changed.add(reports);
    }
    const steps = [...this.changed].filter(isStep).map((reports) => {
      const status = this.statusOf(reports);
      if (this.open.has(reports)) this.open.set(reports, status);
      return stepOf(reports, status);
    });
    this.changed.clear();
    return steps;
  }

  private addReport(report: Report): void {
    const kind =
      report.entry.event === 'PreToolUse'
        ? 'start'
        : report.entry.event === 'PostToolBatch'
          ? 'batch'
          : 'end';
    const reports = this.calls.get(report.call.id) ?? { first: report };
    if (report.time >= (reports[kind]?.time ?? Infinity)) return;
    reports[kind] = report;
    reports.first = reports.start ?? reports.end ?? reports.batch ?? report;
    this.calls.set(report.call.id, reports);
    this.changed.add(reports);
    if (reports.end ?? reports.batch) this.open.delete(reports);
    else this.open.set(reports, 'running');
    const isLatest = report.time > (this.latestOnMainThread?.time ?? -Infinity);
    if (kind === 'start' && isLatest && threadOf(report.entry) === MAIN_THREAD)
      this.latestOnMainThread = report;
  }

  private statusOf({ first, start, end, batch }: Reports): StepStatus {
    if (end) return end.call.outcome ?? 'unfinished';
    // A call that was announced and then turns up in a batch with no end of its own was denied.
    if (batch) return start ? 'unfinished' : (batch.call.outcome ?? 'unfinished');
    return this.wasAbandoned(first) ? 'unfinished' : 'running';
  }

  private wasAbandoned(start: Report): boolean {
    const { hostProcess, turn } = start.entry.payload;
    const thread = threadOf(start.entry);
    if (start.time <= Math.max(this.sessionEndedAt, this.threadStoppedAt.get(thread) ?? -Infinity))
      return true;
    if (hostProcess && this.isGone(hostProcess)) return true;
    if (thread === MAIN_THREAD) return turn !== this.latestOnMainThread?.entry.payload.turn;
    // Esc stops a subagent that the main thread waits for, and spares one in the background.
    return (
      start.time <= this.interruptedAt && [...this.open.keys()].some(({ first }) => waitsFor(first, start))
    );
  }
}

function threadOf(entry: LogEntry): string {
  return entry.payload.agent?.id ?? MAIN_THREAD;
}

function waitsFor(caller: Report, call: Report): boolean {
  const inSameTurn = caller.entry.payload.turn === call.entry.payload.turn;
  return (
    threadOf(caller.entry) === MAIN_THREAD && /^(Agent|Task|Skill)$/.test(caller.call.tool) && inSameTurn
  );
}

/** A batch lists every call. On its own it proves only those that it says were rejected. */
function isStep({ start, end, batch }: Reports): boolean {
  return (start ?? end ?? batch?.call.outcome) !== undefined;
}

function stepOf({ first: { entry, call, time }, start, end }: Reports, status: StepStatus): Step {
  const durationMs = end?.call.durationMs ?? (start && end ? Math.max(0, end.time - start.time) : null);
  const startTime = start ? time : Math.max(0, time - (durationMs ?? 0));
  return {
    host: entry.provider,
    session: entry.providerRef,
    id: call.id,
    tool: call.tool,
    status,
    files: call.files,
    summary: call.summary,
    startedAt: new Date(startTime).toISOString(),
    durationMs,
    exitCode: end?.call.exitCode ?? null,
    agent: entry.payload.agent?.type ?? null,
    agentId: entry.payload.agent?.id ?? null,
    task: entry.payload.task ?? null,
  };
}
